import { uniq } from "es-toolkit";
import { type DayOrder, readDate, writeDate } from "@/lib/values/dates";
import { dayOfSerial } from "@/lib/values/serial-dates";
import type { Fitted, Kind } from "./kind";

/** In ISO form. Without an order, a date whose day and month could be swapped is not guessed at. */
function fitDate(text: string, order?: DayOrder): Fitted {
  const date = readDate(text);
  if (!date) return { problem: "is not a date" };
  const orders = date.ambiguous
    ? order && date.orders.includes(order)
      ? [order]
      : date.orders
    : [order ?? date.orders[0]];
  const readings = uniq(orders.map((each) => writeDate(date[each])));
  return readings.length === 1 ? { value: readings[0] } : { problem: `could mean ${readings.join(" or ")}`, readings };
}

/** A spreadsheet writes a time after the date when the cell's format has one. */
export const withoutTime = (text: string) => text.replace(/(,? |T)\d\d?:\d\d(:\d\d(\.\d+)?)?( ?[AP]M)?$/i, "");

export const date: Kind = {
  label: "Date",
  storages: [{ label: "As 2024-03-29", format: "date" }, { label: "As on the page" }],
  inLists: true,
  isImplied: ({ format, type, choices }) => format === "date" && !type && !choices?.length,
  converts: ({ format }) => format === "date",
  fit: (value, _, { order }) => fitDate(String(value), order),
  settledBy: "order",
  readCell: ({ text, day = dayOfSerial(Number(text)) }, _, { order }) =>
    day ? { value: day } : fitDate(withoutTime(text), order),
  meaningOf: () => null,
  asked: ({ format }) => (format === "date" ? "date as YYYY-MM-DD" : "text"),
  soughtAs: () => "date",
};
