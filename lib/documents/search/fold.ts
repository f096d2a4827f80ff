import { deburr } from "es-toolkit";

/** Some PDFs draw an accent as a character of its own, before or after its letter. */
const LOOSE_ACCENT = /(?<=\p{L})[´¨ˆ˜¸](?!s\b)|[´¨ˆ˜](?=[aeiouın])/giu;

/** Groups of three digits, or of two before the last as in India, with one separator throughout. */
const GROUPED = /(?<![\d.,])[1-9]\d{0,2}([.,'’\u00a0\u202f])(?:\d{2,3}\1)*\d{3}(?!\d|\1\d)/g;

/** A text without what people leave out when they search: case, accents and the separators of thousands. */
export const foldForSearch = (text: string): string =>
  deburr(
    text
      .replace(GROUPED, (number) => number.replace(/\D/g, ""))
      .replace(LOOSE_ACCENT, "")
      .normalize("NFKC"),
  )
    .toLowerCase()
    .replaceAll("’", "'")
    .replace(/(?<=\d),(?=\d)/g, ".");
