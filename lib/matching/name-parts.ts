import { LEGAL_FORMS } from "@/lib/values/legal-forms";

/** At the end of a name, "private" and "sl" are legal forms too. */
const USUAL_FORM = new Map(
  [...LEGAL_FORMS, ["pvt", "private"], ["sl"]].flatMap((ways) => ways.map((word) => [word, ways[0]] as const)),
);

const FILLERS = new Set(["the", "and"]);

/** Without case, accents and the dots of initials. Marks outside the Latin script stay, since they may be vowels. */
export function wordsOf(text: string): string[] {
  const plain = /^[ -~]*$/.test(text)
    ? text
    : text
        .normalize("NFKD")
        .replace(/(?<=\p{Script=Latin})\p{M}+/gu, "")
        .replace(/ß/g, "ss");
  return (
    plain
      .replace(/(?<=\d)O(?=\d)/g, "0")
      .replace(/(?<=\d)[Il](?=\d)/g, "1")
      .toLowerCase()
      .replace(/(?<=(?<!\p{L})\p{L})\.(?=\p{L}(?!\p{L}))|['’]/gu, "")
      .match(/[\p{L}\p{M}]+|\p{N}+/gu) ?? []
  );
}

/** What is left of a name or a code when the ways of writing it are taken away. Numbers lose their leading zeros. */
export function partsOf(words: string[]): { core: string[]; form: string } {
  const kept = words.flatMap((word) => (FILLERS.has(word) ? [] : word.replace(/^0+(?=\d)/, "")));
  // A legal form ends a name, and letters after a number are part of a code.
  const last = kept.findLastIndex((word) => !USUAL_FORM.has(word));
  if (last < 0 || /\d/.test(kept[last])) return { core: kept.length > 0 ? kept : words, form: "" };
  const forms = kept.slice(last + 1).map((word) => USUAL_FORM.get(word));
  return { core: kept.slice(0, last + 1), form: forms.join(" ") };
}
