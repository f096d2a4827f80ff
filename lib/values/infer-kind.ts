import { readDate } from "./dates";
import { isBlank, type Json } from "./json";
import { readNumber } from "./numbers";

/** Labels are typed by people, so a few that do not read must not hide the kind of the rest. */
const MOST = 0.7;

/** The kind that most of these values have. Long runs of bare digits in strings are codes, and so text. */
export function inferKind(values: readonly (Json | undefined)[]): "text" | "date" | "number" | "amount" | "boolean" {
  const given = values.filter((value) => !isBlank(value));
  const most = (count: number) => count > 0 && count >= MOST * given.length;
  if (most(given.filter((value) => typeof value === "boolean").length)) return "boolean";
  const texts = given.map(String);
  if (most(texts.filter(readDate).length)) return "date";

  const numbers = texts.flatMap((text) => readNumber(text) ?? []);
  if (!most(numbers.length)) return "text";
  const monetary = numbers.filter(({ currency, decimals }) => currency !== "" || decimals === 2);
  if (monetary.length * 2 >= numbers.length) return "amount";
  const codes = given.filter((value) => typeof value === "string" && /^(?:\d{5,}|0\d+)$/.test(value));
  return codes.length * 4 >= given.length ? "text" : "number";
}
