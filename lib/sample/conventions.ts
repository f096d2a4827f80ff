import type { JsonObject } from "@/lib/values/json";
import { type Invoice, printDay } from "./invoice";
import { SAMPLE_JSON_SCHEMA } from "./sample-schema";

const { line_items, ...singles } = SAMPLE_JSON_SCHEMA.properties as JsonObject;

/** The descriptions do not give the rules away: a run has to find them. */
export const SCHEMA_WITH_CONVENTIONS: JsonObject = {
  ...SAMPLE_JSON_SCHEMA,
  properties: {
    ...singles,
    ledger_key: { type: ["string", "null"], description: "The key under which the accounts office files the invoice" },
    payment_run: { type: ["string", "null"], format: "date", description: "The day on which the office pays it" },
    retention: {
      type: ["number", "null"],
      "x-kind": "amount",
      description: "What is held back until delivery is checked",
    },
    line_items,
  },
};

/** Values as an accounts system would hold them. None is printed. */
export function conventionsOf({ customer, issued, total }: Invoice): JsonObject {
  const letters = customer.name.toUpperCase().replace(/[^A-Z]/g, "");
  // Day 4 is a Friday, and the office pays on the first Friday that is 21 days or more after the invoice.
  const friday = 4 + 7 * Math.ceil((issued + 21 - 4) / 7);
  return {
    ledger_key: `${letters.slice(0, 5)}-${printDay(issued, "YYMM")}`,
    payment_run: printDay(friday),
    retention: Math.round((total * 3) / 100) / 100,
  };
}
