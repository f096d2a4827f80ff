import { readNumber } from "@/lib/values/numbers";
import type { Kind } from "./kind";

/** As a spreadsheet shows a very large or small number. */
export const SCIENTIFIC = /^-?\d(\.\d+)?E[+-]\d{1,2}$/i;
const TYPED_EXPONENT = /^-?\d+(\.\d+)?e[+-]?\d{1,2}$/i;

const fit: Kind["fit"] = (given, { type }, { mark }) => {
  const value = TYPED_EXPONENT.test(String(given)) ? Number(given) : given;
  const [withPoint, withComma] = ([".", ","] as const).map((usual) =>
    typeof value === "number" ? value : readNumber(String(value).trim(), mark ?? usual)?.value,
  );
  if (withPoint === undefined) return { problem: "is not a number" };
  const readings = [withPoint, withComma ?? withPoint].filter((n) => type === "number" || Number.isInteger(n));
  if (readings.length === 0) return { problem: "is not a whole number" };
  // A plain 1.234 is how JSON and this program write that number.
  if (readings.every((reading) => reading === readings[0]) || String(readings[0]) === value)
    return { value: readings[0] };
  return { problem: `could mean ${readings.join(" or ")}`, readings };
};

export const readNumberCell: NonNullable<Kind["readCell"]> = (cell, { type }, { mark }) => {
  if (cell.number !== undefined || SCIENTIFIC.test(cell.text)) return { value: cell.number ?? Number(cell.text) };
  const number = readNumber(cell.text, mark);
  if (!number) return { problem: "is not a number" };
  if (!number.ambiguous || mark) return { value: number.value };
  const readings = [number.value, readNumber(cell.text, ",")?.value ?? number.value];
  if (type === "integer") return { value: Math.max(...readings) };
  return { problem: `could mean ${readings.join(" or ")}`, readings };
};

export const number: Kind = {
  label: "Number",
  storages: [
    { label: "As a number: 1234.5", type: "number" },
    { label: "As a whole number", type: "integer" },
    { label: "As on the page" },
  ],
  inLists: true,
  isImplied: ({ type, choices }) => type !== undefined && !choices?.length,
  converts: ({ type }) => type !== undefined,
  fit,
  settledBy: "mark",
  readCell: readNumberCell,
  meaningOf: () => null,
  asked: ({ type }) => type ?? "text",
  soughtAs: () => "number",
};

export const amount: Kind = { ...number, label: "Amount", isImplied: () => false };
