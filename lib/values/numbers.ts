import { isCurrency } from "./currencies";
import { plainFigures } from "./plain-figures";

export type DecimalMark = "." | ",";

export type PrintedNumber = {
  /** The exact value in JSON's notation, without trailing zeros: `-1234.5`. */
  digits: string;
  value: number;
  /** How many digits were printed after the decimal mark. */
  decimals: number;
  /** The decimal mark that the text proves, by using it or by grouping with the other. */
  mark: DecimalMark | null;
  grouped: boolean;
  /** `1,234` and `1.234` can each be read in two ways. */
  ambiguous: boolean;
  /** The point or comma of an ambiguous number, and its digits without a sign if that groups or marks decimals. */
  either?: { separator: DecimalMark; groups: string; decimal: string };
  /** The currency's sign or code as printed, or "". */
  currency: string;
};

/** What stands before the digits, the digits with their separators, and what stands after. */
const PARTS = /^(\D*?)(\d(?:[\d.,' ]*\d)?|(?<![\p{L}.])[.,]\d+)(\D*)$/u;
/** `12,-`, `12/-` and `12.` all say that there are no cents. */
const NO_CENTS = /^(?:[.,]--?|\/-|\.)/;
/** Groups of three, or of two and a last of three as in India, with one separator throughout. */
const GROUPED = /^[1-9]\d{0,2}([.,' ])(?:(?:\d{3}\1)*|(?:\d{2}\1)+)\d{3}$/;
const LONGEST = 48;

function splitAtMark(body: string, usualMark: DecimalMark) {
  const at = Math.max(body.lastIndexOf("."), body.lastIndexOf(","));
  if (at < 0) return { whole: body, fraction: "", mark: null, ambiguous: false };
  const last: DecimalMark = body[at] === "." ? "." : ",";
  const ambiguous = /^[1-9]\d{0,2}[.,]\d{3}$/.test(body);
  const groups = ambiguous ? last !== usualMark : body.indexOf(last) < at;
  const proven: DecimalMark = groups === (last === ".") ? "," : ".";
  const parts = groups ? { whole: body, fraction: "" } : { whole: body.slice(0, at), fraction: body.slice(at + 1) };
  return { ...parts, mark: ambiguous ? null : proven, ambiguous };
}

/** The sign and currency around some digits, in any order: `-USD 5`, `5 € -`, `$(5)`. Null if anything else is there. */
function readAffixes(before: string, after: string): { negative: boolean; currency: string } | null {
  const bracketed = before.includes("(") && after.includes(")");
  const [left, right] = bracketed ? [before.replace("(", ""), after.replace(")", "")] : [before, after];
  const signs = (left + right).match(/[-+△▲]/g) ?? [];
  const units = [left, right].map((side) => side.replace(/[-+△▲]/, "").trim());
  if (signs.length > 1 || units.some((unit) => unit && !isCurrency(unit))) return null;
  return { negative: bracketed || signs.some((sign) => sign !== "+"), currency: units[0] || units[1] };
}

function sizeOf(whole: string, fraction: string): string {
  const kept = fraction.replace(/0+$/, "");
  return (whole.replace(/\D/g, "") || "0") + (kept && `.${kept}`);
}

/** Digits with or without a minus sign. Zero has none. */
export function withSign(digits: string, negative: boolean): string {
  const size = digits.replace("-", "");
  return negative && size !== "0" ? `-${size}` : size;
}

/**
 * Reads a number or an amount in any common notation. `usualMark` settles only `1,234` and `1.234`.
 * Digits with a leading zero are a code, not a number.
 */
export function readNumber(text: string, usualMark: DecimalMark = "."): PrintedNumber | null {
  if (text.length > LONGEST) return null;
  const plain = plainFigures(text).trim();
  const [, before, body, after] = PARTS.exec(plain) ?? [];
  const affixes = body && readAffixes(before, after.replace(NO_CENTS, ""));
  if (!affixes) return null;

  const { whole, fraction, mark, ambiguous } = splitAtMark(body, usualMark);
  const grouped = GROUPED.test(whole);
  if (!(grouped || /^(?:0|[1-9]\d*)?$/.test(whole)) || /\D/.test(fraction)) return null;
  const { currency, negative } = affixes;
  // Letters against bare digits, as in R123, K-118 or 12K, are more often a code than money, and 18+ is a bound.
  if ((/^[A-Za-z]{1,2}$/.test(currency) && /^(?:[A-Za-z]+-?)?\d+[A-Za-z]*$/.test(plain)) || /^\d+\+$/.test(plain))
    return null;

  const digits = withSign(sizeOf(whole, fraction), negative);
  const number = { digits, value: Number(digits), decimals: fraction.length, mark, grouped, ambiguous, currency };
  if (!ambiguous) return number;
  const [head, separator, tail] = body.split(/([.,])/) as [string, DecimalMark, string];
  return { ...number, either: { separator, groups: head + tail, decimal: sizeOf(head, tail) } };
}

/** The decimal mark that most of these texts prove, or null when they do not tell. `2.1` may be a section, and proves nothing. */
export function inferDecimalMark(texts: Iterable<string>): DecimalMark | null {
  let points = 0;
  for (const text of texts) {
    const number = readNumber(text);
    if (number?.mark && (number.grouped || number.currency || number.decimals > 1))
      points += number.mark === "." ? 1 : -1;
  }
  return points === 0 ? null : points > 0 ? "." : ",";
}

const SAMPLE = /^(\D*)1(\D?)234(?:([.,])(\d+))?(\D*)$/;

export const isNumberSample = (sample: string): boolean => SAMPLE.test(sample);

/** Writes a number the way a sample writes 1234.5: `$1,234.50`, `1.234,50 €`, `1234`. It never rounds a digit away. */
export function writeNumber(digits: string, sample: string): string {
  const [, before = "", group = "", mark = group === "." ? "," : ".", places = "", after = ""] =
    SAMPLE.exec(sample) ?? [];
  const [whole, fraction = ""] = digits.replace("-", "").split(".");
  const decimals = fraction.padEnd(places.length, "0");
  const sign = digits.startsWith("-") ? "-" : "";
  return sign + before + whole.replace(/\B(?=(?:\d{3})+$)/g, group) + (decimals && mark + decimals) + after;
}

/** The sample, for `writeNumber`, of the way this text writes its number. */
export function numberSampleOf(text: string): string | null {
  const number = readNumber(text);
  const parts = /^(\D*)(.*\d)(\D*)$/.exec(text.replace(/[-−–()]/g, "").trim());
  if (!number || !parts) return null;
  const group = number.grouped ? (/\D/.exec(parts[2])?.[0] ?? "") : "";
  const decimals = number.decimals ? (number.mark ?? ".") + "5".padEnd(number.decimals, "0") : "";
  return `${parts[1]}1${group}234${decimals}${parts[3]}`;
}
