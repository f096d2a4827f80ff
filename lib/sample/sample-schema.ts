import type { JsonObject } from "@/lib/values/json";

export const SAMPLE_PROJECT = {
  name: "Sample invoices (synthetic)",
  description: "Generated invoices from six fictional vendors. No business, person or amount in them is real.",
  /** The field whose value is each document's segment. */
  segmentField: "vendor",
};

const text = (description: string) => ({ type: ["string", "null"], description });
const date = (description: string) => ({ ...text(description), format: "date" });
const number = (description: string) => ({ type: ["number", "null"], description });
const amount = (description: string) => ({ ...number(description), "x-kind": "amount" });

export const SAMPLE_JSON_SCHEMA: JsonObject = {
  $schema: "https://json-schema.org/draft/2020-12/schema",
  title: SAMPLE_PROJECT.name,
  description: SAMPLE_PROJECT.description,
  type: "object",
  properties: {
    vendor: text("The business that sent the invoice"),
    invoice_number: text("The vendor's number for this invoice"),
    issue_date: date("The day the invoice was issued"),
    due_date: date("The last day to pay, where one is printed"),
    purchase_order: text("The customer's own order number"),
    customer: {
      type: "object",
      description: "Who is billed",
      properties: { name: text("The name of the business billed"), street: text("The street of its billing address") },
    },
    currency: { ...text("The currency of the amounts"), enum: ["USD", "GBP", "EUR", null] },
    tax: amount("Sales tax or VAT, where any is charged"),
    total: amount("The total of this invoice with tax, before payments and earlier balances"),
    line_items: {
      type: "array",
      description: "The goods and services billed",
      items: {
        type: "object",
        properties: {
          code: text("The vendor's item number"),
          description: text("What was supplied"),
          quantity: number("How many units are billed"),
          unit_price: amount("The price of one unit"),
          amount: amount("The total of the line"),
        },
      },
    },
  },
};
