import type { NetworkScript } from "@/lib/documents/scripts";

const named = (names: string) => names.split(/,\s*/);

const EUROPEAN =
  named(`Noto Sans, Noto Serif, Noto Sans Mono, Open Sans, Roboto, Roboto Condensed, Carlito, FreeSans, FreeSerif,
  FreeMono, Hack, Linux Libertine O, Nimbus Sans, Nimbus Sans Narrow, Nimbus Roman, Nimbus Mono PS, Lato`);

/** DejaVu and Liberation are left out, so that the benchmark has fonts that were never trained on. */
export const FONTS: Record<NetworkScript | "Chinese" | "Latin" | "Handwriting", string[]> = {
  Latin: EUROPEAN.concat(
    named(`Nimbus Sans, Nimbus Roman, C059, P052, URW Bookman, URW Gothic, Caladea, Cantarell, Charis SIL, Fira Code, PT Sans,
      PT Mono, PT Serif, PT Sans Narrow, Latin Modern Roman, Latin Modern Mono, Linux Biolinum O, Unifont, Unifont`),
  ),
  Handwriting: named("Breip, Comic Neue, Dancing Script, DkgHandwriting, Kristi, Z003, OCR B"),
  Cyrillic: EUROPEAN,
  Greek: EUROPEAN,
  Vietnamese: named("Noto Sans, Noto Serif, Noto Sans Mono, Open Sans, Roboto, Carlito, FreeSerif, Charis SIL"),
  Arabic: named("Amiri, FreeSerif, Noto Kufi Arabic, Noto Naskh Arabic, Noto Sans Arabic"),
  Hebrew: named("David CLM, Frank Ruehl CLM, FreeSans, Miriam CLM, Miriam Mono CLM, Nachlieli CLM, Noto Sans Hebrew"),
  Japanese: named("IPAGothic, IPAMincho, IPAPGothic, IPAPMincho, WenQuanYi Micro Hei"),
  Korean: named("NanumBarunGothic, NanumGothic, NanumMyeongjo, UnBatang, UnDotum"),
  Chinese: named("AR PL UMing CN, WenQuanYi Micro Hei"),
  Thai: named("Garuda, Kinnari, Noto Looped Thai, Noto Sans Thai"),
  Devanagari: named("FreeSerif, Noto Sans Devanagari, Noto Serif Devanagari"),
  Bengali: named("FreeSerif, Noto Sans Bengali, Noto Serif Bengali"),
  Tamil: named("FreeSerif, Noto Sans Tamil, Noto Serif Tamil"),
  Georgian: named("FreeSans, Noto Sans Georgian, Noto Serif Georgian"),
  Armenian: named("FreeSans, Noto Sans Armenian, Noto Serif Armenian"),
};
