import { once } from "es-toolkit";
import type * as Stdnum from "stdnum";
import { packageFile } from "@/lib/documents/package-file";
import type { Phrase, TokenizedDoc } from "@/lib/learning/spans/tokenized-doc";
import { isCurrency } from "@/lib/values/currencies";
import type { Entity, EntityKind } from "./entity";

/** It takes a tenth of a second to load, so it waits for the first number that it must check. */
const standards = once((): typeof Stdnum =>
  process.getBuiltinModule("node:module").createRequire(import.meta.url)(packageFile("stdnum")),
);

const compact = (text: string) => text.replace(/[^A-Z\d]/g, "");

function isIban(text: string): boolean {
  const code = compact(text);
  const digits = [...(code.slice(4) + code.slice(0, 4))].map((character) => Number.parseInt(character, 36)).join("");
  return code.length >= 15 && BigInt(digits) % 97n === 1n;
}

function isVatNumber(text: string): boolean {
  const code = compact(text);
  const country = code.slice(0, 2).replace("EL", "GR");
  const checks = country === "GB" ? [standards().stdnum.GB.vat] : (standards().euVat[country] ?? []);
  return checks.some(({ validate }) => validate(code).isValid || validate(code.slice(2)).isValid);
}

const passes = (country: string, name: string) => (text: string) =>
  standards().stdnum[country][name].validate(text).isValid;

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
  ["taxNumber", /\b\d{2}-\d{7}\b/g, passes("US", "ein")],
  ["taxNumber", /\b\d{3}-\d{2}-\d{4}\b/g, passes("US", "ssn")],
  ["taxNumber", /\b\d{2} \d{3} \d{3} \d{3}\b/g, passes("AU", "abn")],
  ["taxNumber", /\b\d{3} ?\d{3} ?\d{3} ?\d{5}\b/g, passes("FR", "siret")],
  ["taxNumber", /\b\d{2}\.\d{3}\.\d{3}\/\d{4}-\d{2}\b/g, passes("BR", "cnpj")],
  ["taxNumber", /\b\d{3}\.\d{3}\.\d{3}-\d{2}\b/g, passes("BR", "cpf")],
  ["taxNumber", /\b\d{2}[A-Z]{5}\d{4}[A-Z][A-Z\d]Z[A-Z\d]\b/g, passes("IN", "gstin")],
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
