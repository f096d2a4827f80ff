/** Each line is one legal form, in the ways that it is written. */
const LEGAL_FORMS = new Map(
  [
    "inc incorporated",
    "corp corporation",
    "co company",
    "ltd limited",
    "pvt private",
    "bhd berhad",
    ..."llc llp lp plc pllc gmbh ag kg ohg se sa sas sarl srl spa sl ltda nv bv ab oy aps pty pte sdn kk".split(" "),
  ].flatMap((line) => line.split(" ").map((word, _, [usual]): [string, string] => [word, usual])),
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
  const last = kept.findLastIndex((word) => !LEGAL_FORMS.has(word));
  if (last < 0 || /\d/.test(kept[last])) return { core: kept.length > 0 ? kept : words, form: "" };
  const forms = kept.slice(last + 1).map((word) => LEGAL_FORMS.get(word));
  return { core: kept.slice(0, last + 1), form: forms.join(" ") };
}
