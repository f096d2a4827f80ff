import { readNumber } from "@/lib/values/numbers";
import type { Kind } from "./kind";
import { number, readNumberCell } from "./number";

const SIGN = /[%％٪]|\b(?:per ?cent|pct|prozent|pour ?cent|por ?ciento)\b/i;

const withoutSign = (text: string) => text.replace(SIGN, "").trim();

/** Kept as the number before the sign: 12.5 % is 12.5. */
export const percent: Kind = {
  ...number,
  label: "Percentage",
  storages: [{ label: "As a number: 12.5 for 12.5%", type: "number" }, { label: "As on the page" }],
  isImplied: () => false,
  fit(value, storage, habits) {
    const bare = typeof value === "string" ? withoutSign(value) : value;
    return readNumber(String(bare))?.currency ? { problem: "is not a percentage" } : number.fit(bare, storage, habits);
  },
  readCell(cell, storage, habits) {
    // Behind a cell that shows 12.5%, a workbook keeps 0.125.
    const isFraction = cell.number !== undefined && cell.text.includes("%");
    const behind = isFraction ? Number((Number(cell.number) * 100).toPrecision(15)) : cell.number;
    return readNumberCell({ text: withoutSign(cell.text), number: behind }, storage, habits);
  },
  meaningOf: (text) => readNumber(withoutSign(text))?.digits ?? null,
  compared: { comparator: { method: "value" }, label: "As percentages are: by value" },
  asked: ({ type }) => (type ? "percentage as a number, such as 12.5 for 12.5%" : "text"),
  // A number's span leaves the sign out, which a value that is kept as on the page needs.
  soughtAs: ({ type }) => (type ? "number" : null),
};
