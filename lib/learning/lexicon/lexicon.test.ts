import { expect, it } from "vitest";
import { CONCEPTS, conceptsIn } from "./lexicon";

it.each([
  ["invoiceNumber", ["invoice", "identifier"]],
  ["Rechnungsdatum", ["invoice", "date"]],
  ["Date d'échéance", ["date", "due"]],
  ["Total before tax", ["total", "net"]],
  ["Subtotals", ["total", "net"]],
  ["发票号码", ["invoice", "identifier"]],
  ["TOTALDUE", ["total", "due"]],
  ["Discovnt", ["discount"]],
  ["candidates update", ["applicant"]],
  ["bar chart data", []],
])("reads “%s”", (text, concepts) => expect(conceptsIn(text)).toEqual(concepts));

it("names only concepts that it has as near ones", () => {
  const near = Object.values(CONCEPTS).flatMap((entry) => entry.near?.split(" ") ?? []);
  expect(near.filter((name) => !(name in CONCEPTS))).toEqual([]);
});
