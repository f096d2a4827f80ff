import { expect, test } from "vitest";
import { FIRST_RULE } from "@/lib/config/review-settings";
import { labelFromPrediction } from "@/lib/labels/from-prediction";
import { doubtsOf } from "@/lib/pipeline/review/doubts";
import { schemaSchema } from "@/lib/schema/schema";
import { correctedValues, placesInDoubt } from "./settle-result";

const text = (id: string, name = id) => ({ id, name, kind: "text" });
const fields = [
  text("n", "no./ref"),
  { id: "l", name: "lines", kind: "list", item: { id: "i", name: "line", kind: "group", fields: [text("what")] } },
];
const sure = (confidence: number, flags?: string[]) => ({ confidence, flags, page: null, box: null, by: "learned" });

const invoice = schemaSchema.parse({ task: "extraction", fields });
const output = {
  values: { "no./ref": "7", lines: [{ what: "nails" }, { what: "gluc" }] },
  details: { "/no.~1ref": sure(0.99), "/lines": sure(0.95), "/lines/0/what": sure(0.99), "/lines/1/what": sure(0.4) },
};

test("a table's corrections reach the result only once the table is confirmed", () => {
  const label = labelFromPrediction(invoice, output);
  label["/l/r2/what"] = { state: "drafted", origin: "person", value: "glue" };
  expect(correctedValues(invoice, output, label)).toEqual(output.values);
  label["/l"] = { ...label["/l"], state: "confirmed", rows: ["r2"] };
  expect(correctedValues(invoice, output, label)).toEqual({ "no./ref": "7", lines: [{ what: "glue" }] });
});

test("a packet that is cut anew waits for the fields of its new section", () => {
  const schema = schemaSchema.parse({ task: "packet", classes: [{ id: "c", name: "invoice", fields: [text("n")] }] });
  const packet = {
    values: { sections: [{ class: "invoice", pages: [1, 2], fields: { n: "7" } }] },
    details: { "/sections/0/class": sure(0.5), "/sections/0/fields/n": sure(0.99) },
  };
  const doubts = doubtsOf(schema, packet, FIRST_RULE);
  expect(doubts.map(({ place }) => place)).toEqual(["/sections"]);

  const sections = [1, 2].map((page) => ({ classId: "c", pages: [page] }));
  const label = { "/sections": { state: "confirmed", origin: "person", value: null, sections } };
  expect(placesInDoubt(schema, { ...packet, doubts, auditChance: null }, label)).toEqual([
    "/sections",
    "/sections/2/c/n",
  ]);
});
