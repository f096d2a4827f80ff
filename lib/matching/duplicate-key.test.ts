import { expect, test } from "vitest";
import { fromJsonSchema } from "@/lib/schema/from-json-schema";
import { duplicateKey } from "./duplicate-key";

const text = { type: "string" };
const schema = fromJsonSchema({
  type: "object",
  properties: { vendor: text, number: text, total: { type: "number" } },
});
const places = schema.fields.slice(0, 2).map(({ id }) => `/${id}`);
const invoice = { vendor: "Acme Ltd", number: "A-17", total: 12.5 };
const keyOf = (changes, among = []) => duplicateKey(schema, { ...invoice, ...changes }, among);

test("every value decides, however it is written, unless some fields are named", () => {
  expect(keyOf({ vendor: "ACME Limited", number: "a 17" })).toBe(keyOf({}));
  expect(keyOf({ total: -12.5 })).not.toBe(keyOf({}));
  expect(keyOf({ total: 99 }, places)).toBe(keyOf({}, places));
  expect(keyOf({ number: "A-18" }, places)).not.toBe(keyOf({}, places));
});

test("too few values say nothing", () => {
  expect([keyOf({ total: null }), keyOf({ number: null }, places)]).toEqual([null, null]);
});
