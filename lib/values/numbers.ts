import { once } from "es-toolkit";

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
  /** The currency's sign or code as printed, or "". */
  currency: string;
};

const currencies = once(() => {
  const codes = Intl.supportedValuesOf("currency");
  const signs = codes.map((currency) =>
    new Intl.NumberFormat("en", { style: "currency", currency, currencyDisplay: "narrowSymbol" })
      .formatToParts(1)
      .find(({ type }) => type === "currency"),
  );
  return new Set([...codes, ...signs.map((sign) => sign?.value), "Fr", "円", "元"]);
});

export const isCurrency = (text: string): boolean =>
  /^[A-Z]{0,3}\p{Sc}$/u.test(text) || (text.length <= 4 && currencies().has(text.replace(/\.$/, "")));

const SIGN = "[-+−–]?";
const UNIT = String.raw`(?:[A-Z]{0,3}\p{Sc}|\p{L}{1,3}\.?)?`;
const NUMBER = new RegExp(
  String.raw`^(${SIGN}) ?(${UNIT}) ?(${SIGN}) ?(\d(?:[\d.,'’ ]*\d)?|[.,]\d+)(?:[.,][-–]{1,2}|\.)? ?(${UNIT}) ?(-?)$`,
  "u",
);
/** Groups of three, or of two and a last of three as in India, with one separator throughout. */
const GROUPED = /^[1-9]\d{0,2}([.,'’ ])(?:(?:\d{3}\1)*|(?:\d{2}\1)+)\d{3}$/;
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

/**
 * Reads a number or an amount in any common notation. `usualMark` settles only `1,234` and `1.234`.
 * Digits with a leading zero are a code, not a number.
 */
export function readNumber(text: string, usualMark: DecimalMark = "."): PrintedNumber | null {
  if (text.length > LONGEST) return null;
  const plain = text.normalize("NFKC").trim();
  const bracketed = plain.startsWith("(") && plain.endsWith(")");
  const match = NUMBER.exec(bracketed ? plain.slice(1, -1).trim() : plain);
  if (!match) return null;
  const [, signBefore, unitBefore, signAfter, body, unitAfter, signLast] = match;
  const signs = signBefore + signAfter + signLast;
  if (signs.length > 1 || [unitBefore, unitAfter].some((unit) => unit && !isCurrency(unit))) return null;

  const { whole, fraction, mark, ambiguous } = splitAtMark(body, usualMark);
  const grouped = GROUPED.test(whole);
  if (!(grouped || /^(?:0|[1-9]\d*)?$/.test(whole)) || /\D/.test(fraction)) return null;
  const currency = unitBefore || unitAfter;
  // Letters against bare digits, as in R123 or 12K, are more often a code than money.
  if (/^\p{L}{1,2}$/u.test(currency) && /^[A-Za-z]*\d+[A-Za-z]*$/.test(plain) && !/^[円元]$/.test(currency))
    return null;

  const kept = fraction.replace(/0+$/, "");
  const size = (whole.replace(/\D/g, "") || "0") + (kept && `.${kept}`);
  const digits = (bracketed || (signs !== "" && signs !== "+")) && size !== "0" ? `-${size}` : size;
  return { digits, value: Number(digits), decimals: fraction.length, mark, grouped, ambiguous, currency };
}

/** The decimal mark that most of these texts prove, or null when they do not tell. */
export function inferDecimalMark(texts: Iterable<string>): DecimalMark | null {
  let points = 0;
  for (const text of texts) {
    const mark = readNumber(text)?.mark;
    if (mark) points += mark === "." ? 1 : -1;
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
  const parts = /^(\D*)(.*\d)(\D*)$/.exec(text.trim().replace(/[-−()]/g, ""));
  if (!number || !parts) return null;
  const group = number.grouped ? (/\D/.exec(parts[2])?.[0] ?? "") : "";
  const decimals = number.decimals ? (number.mark ?? ".") + "5".padEnd(number.decimals, "0") : "";
  return `${parts[1]}1${group}234${decimals}${parts[3]}`;
}
