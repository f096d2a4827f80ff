import { memoize, once } from "es-toolkit";
import type * as Stdnum from "stdnum";
import { packageFile } from "@/lib/documents/package-file";
import type { Phrase, TokenizedDoc } from "@/lib/learning/spans/tokenized-doc";
import { isCurrency } from "@/lib/values/currencies";
import type { Entity, EntityKind } from "./entity";

/** One of stdnum's validators, such as `us/ein`. All of them together take a tenth of a second to load. */
const validator = memoize(
  (name: string): Stdnum.Validator =>
    process.getBuiltinModule("node:module").createRequire(import.meta.url)(packageFile(`stdnum/lib/cjs/${name}.js`)),
);

const VAT_VALIDATORS =
  `ad/nrt at/uid be/vat bg/vat ch/vat cy/vat cz/dic de/vat dk/cvr ee/kmkr es/nif fi/alv fr/tva gb/vat
  gr/vat hr/oib hu/anum ie/vat it/iva lt/pvm lu/tva lv/pvn mt/vat nl/btw pl/nip pt/nif ro/cif se/vat si/ddv sk/dph`.split(
    /\s+/,
  );

const passes = (name: string) => (text: string) => validator(name).validate(text).isValid;

const compact = (text: string) => text.replace(/[^A-Z\d]/g, "");

function isIban(text: string): boolean {
  const code = compact(text);
  const digits = [...(code.slice(4) + code.slice(0, 4))].map((character) => Number.parseInt(character, 36)).join("");
  return code.length >= 15 && BigInt(digits) % 97n === 1n;
}

function isVatNumber(text: string): boolean {
  const code = compact(text);
  const country = code.slice(0, 2).replace("EL", "GR").toLowerCase();
  const name = VAT_VALIDATORS.find((each) => each.startsWith(country));
  return !!name && [code, code.slice(2)].some(passes(name));
}

const regions = once(() => new Intl.DisplayNames("en", { type: "region", fallback: "none" }));

function isPhone(text: string, before: string): boolean {
  const digits = text.replace(/\D/g, "").length;
  if (digits < 7 || digits > 15) return false;
  if (/\b(?:t[eé]l\p{L}*|phone|ph|fax|facsimile|mobil\p{L}*|cell|call)\b[^\d]{0,10}$/iu.test(before)) return true;
  return /^\+|^\(\d{2,5}\)|^(?:1[-. ])?\d{3}([-. ])\d{3}\1\d{4}$|^0\d(?:[ .]\d\d){4}$|^0\d{1,4}[-/ ]\d{3,4} ?\d{3,4}$/.test(
    text,
  );
}

type Pattern = [kind: EntityKind, shape: RegExp, check?: (text: string, before: string) => boolean];

/** Where two match the same words, the earlier wins. A match that fails its check is tried again without its last word. */
const PATTERNS: Pattern[] = [
  ["email", /[\p{L}\d][\p{L}\d._%+-]{0,63}@[\p{L}\d-]+(?:\.[\p{L}\d-]+)+/gu],
  ["url", /\b(?:https?:\/\/|www\.)\S+|\b[a-z\d-]{2,63}\.(?:com|org|net|gov|edu|io|eu|de|fr|co\.[a-z]{2})\b\S*/g],
  ["iban", /\b[A-Z]{2}\d\d(?: ?[A-Z\d]){11,30}\b/g, isIban],
  [
    "bic",
    /\b[A-Z]{6}[A-Z\d]{2}(?:[A-Z\d]{3})?\b/g,
    (text, before) => /(?:bic|swift)\b.{0,12}$/i.test(before) && regions().of(text.slice(4, 6)) !== undefined,
  ],
  ["taxNumber", /\b(?:ATU|CHE|[A-Z]{2})[ -]?[A-Z]?\d(?:[ .]?[\dA-Z]){6,12}\b/g, isVatNumber],
  ["taxNumber", /\b\d{2}-\d{7}\b/g, passes("us/ein")],
  ["taxNumber", /\b\d{3}-\d{2}-\d{4}\b/g, passes("us/ssn")],
  ["taxNumber", /\b\d{2} \d{3} \d{3} \d{3}\b/g, passes("au/abn")],
  ["taxNumber", /\b\d{3} ?\d{3} ?\d{3} ?\d{5}\b/g, passes("fr/siret")],
  ["taxNumber", /\b\d{2}\.\d{3}\.\d{3}\/\d{4}-\d{2}\b/g, passes("br/cnpj")],
  ["taxNumber", /\b\d{3}\.\d{3}\.\d{3}-\d{2}\b/g, passes("br/cpf")],
  ["taxNumber", /\b\d{2}[A-Z]{5}\d{4}[A-Z][A-Z\d]Z[A-Z\d]\b/g, passes("in/gstin")],
  ["phone", /(?<![\w.,/-])(?:\+ ?)?\(?\d(?:[-. /()]{0,3}\d){6,14}(?![\w,]\d)/g, isPhone],
];

function identifiersOf({ tokens }: TokenizedDoc, phrase: Phrase): Entity[] {
  const own = tokens.slice(phrase.first, phrase.last + 1);
  const lead = tokens[phrase.first - 1]?.phrase.line === phrase.line ? tokens[phrase.first - 1].term.text : "";
  let text = lead;
  const starts = own.map(({ term, glued }) => {
    text += (glued ? "" : " ") + term.text;
    return text.length - term.text.length;
  });
  if (!/\d\d.?\d\d|@|\w\.[a-z]{2}|bic|swift/i.test(text)) return [];
  const tokenAt = (offset: number) => phrase.first + starts.findLastIndex((start) => start <= offset);
  const found: Entity[] = [];
  for (const [kind, shape, check] of PATTERNS) {
    // Few match, and `matchAll` copies its pattern each time.
    if (text.search(shape) < 0) continue;
    for (const { 0: match, index } of text.matchAll(shape)) {
      const tries = [match, match.replace(/ [A-Z]\S*$/, ""), match.replace(/(?: [A-Z]\S*){2}$/, "")];
      const value = tries.find((each) => index >= starts[0] && (check?.(each, text.slice(0, index)) ?? true));
      if (!value) continue;
      const [first, last] = [tokenAt(index), tokenAt(index + value.length - 1)];
      if (found.every((other) => other.last < first || other.first > last))
        found.push({ first, last, down: false, kind });
    }
  }
  return found;
}

/** Codes that are also English words count only beside a figure. */
const isCurrencyAt = ({ tokens }: TokenizedDoc, index: number) =>
  /^(?:[A-Z]{3}|[A-Z]{0,3}\p{Sc})$/u.test(tokens[index].term.core) &&
  isCurrency(tokens[index].term.core) &&
  (!/^(?:ALL|TOP|TRY|CUP|PEN|MAD|GEL|BOB|SOS|MOP|RUB)$/.test(tokens[index].term.core) ||
    !!tokens[index + 1]?.term.hasDigit);

/** E-mail and web addresses, phones, currencies, and the bank and tax numbers whose check digits are right. */
export const identifiersIn = (doc: TokenizedDoc): Entity[] => [
  ...doc.lines.flatMap(({ phrases }) => phrases.flatMap((phrase) => identifiersOf(doc, phrase))),
  ...doc.tokens
    .filter(({ index }) => isCurrencyAt(doc, index))
    .map(({ index }): Entity => ({ first: index, last: index, down: false, kind: "currency" })),
];
