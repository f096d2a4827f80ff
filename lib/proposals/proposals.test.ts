import { range, sumBy } from "es-toolkit";
import { expect, test } from "vitest";
import { isCovered, singleValues } from "@/bench/proposal-scores";
import { fieldsWithin, schemaProblems } from "@/lib/schema/check-schema";
import { generateDocument, generateProject } from "@/scripts/train-prior/generator/generate";
import { pagesOf } from "@/test/typed-pages";
import { proposeFields } from "./propose-fields";
import { TEMPLATES } from "./templates";

const propose = (...texts) => proposeFields(texts.map((text) => pagesOf(text))).proposals;
const shown = (proposals) =>
  Object.fromEntries(proposals.map(({ field, examples }) => [field.name, `${field.kind}: ${examples.join(" | ")}`]));

test("captions become fields with kinds, whether their values stand after, beside or under them", () => {
  const form = `
Hive keeper: Ann Lee        Colony code: ....... HX-204
Inspected:         29 March 2024 14:30
Season: 01.04.2024 - 30.09.2024

Frames:            Honey sold:
12                 $1,234.50`;
  expect(Object.values(shown(propose(form)))).toEqual(
    expect.arrayContaining(["date: 2024-03-29", "text: 14:30", "number: 12", "amount: 1234.5"]),
  );
  expect(shown(propose(form))).toMatchObject({
    hive_keeper: "text: Ann Lee",
    colony_code: "text: HX-204",
    season_start: "date: 2024-04-01",
    season_end: "date: 2024-09-30",
  });
});

test("a form's numbered boxes are fields, and not a table", () => {
  const proposals = propose(`
1 Hives inspected               2 Honey sold, in total        3 Tax withheld
48                              4,850.00                      683.00
4 Hives lost in winter          5 Wax sold, in total          6 Fee paid
3                               510.00                        31.00`);
  expect(shown(proposals)).toMatchObject({ tax_withheld: "amount: 683", wax_sold_in_total: "amount: 510" });
  expect(proposals.filter(({ field }) => field.kind === "list")).toEqual([]);
});

test.each([
  ["Age/Sex: 44 / Female", { age: "text: 44", sex: "text: Female" }],
  ["Season: Dec 11 - Jan 9, 2024", { season_start: "date: 2023-12-11", season_end: "date: 2024-01-09" }],
  ["Honey sold Jan 11       130.00", { honey_sold: "amount: 130" }],
  ["Honey: 25 kg", { honey: "number: 25", honey_unit: "text: kg" }],
  ["Apiary: Low Meadow (LM4)", { apiary: "text: Low Meadow (LM4)", apiary_name: "text: Low Meadow" }],
  ["Paid with the card ending in 4412", { paid_with_the_card_ending_in: "text: 4412" }],
  ["We have sent all of it to the account ending in 4412 as you asked us to.", { last_four_digits: "text: 4412" }],
  ["Vaccinated: Yes", { vaccinated: "boolean: Yes" }],
  ["Keeper:    Marsh, Reed and\n           Rush", { keeper: "text: Marsh, Reed and Rush" }],
  ["Levy (10%):     12.00", { levy: "amount: 12", levy_rate: "percent: 10" }],
  ["We are writing to tell you that your policy number is PN-5512 from now on.", { policy_number: "text: PN-5512" }],
])("values are proposed whole and apart: %s", (text, fields) => {
  expect(shown(propose(text))).toMatchObject(fields);
});

test("a table is proposed with its columns, and its cells are not proposed as fields", () => {
  const proposals = propose(`
Rechnung
Rechnungsnummer: RE-2041

Bezeichnung                 Menge       Einzelpreis        Betrag
Schrauben                       4              2,50         10,00
Muttern                        10              1,20         12,00
Scheiben                        2              4,00          8,00

                                        Gesamtbetrag        30,00`);
  const table = proposals.find(({ field }) => field.name === "line_items");
  expect(fieldsWithin(table.field).map(({ name, kind }) => `${name} ${kind}`)).toEqual([
    "description text",
    "quantity number",
    "unit_price amount",
    "amount amount",
  ]);
  expect(shown(proposals)).toMatchObject({ invoice_number: "text: RE-2041", total: "amount: 30" });
  const names = Object.keys(shown(proposals));
  expect(names.indexOf("invoice_number")).toBeLessThan(names.indexOf("total"));
  expect(names.join()).not.toMatch(/schrauben|muttern|menge/);
});

test("captions just over a table are not taken for its rows", () => {
  const proposals = propose(`
Account name   Blue Fin Trading Ltd
IBAN GB29 NWBK 6016 1331 9268 19    BIC NWBKGB2L     Currency GBP

Date        Description                 Paid out       Paid in        Balance
03 Mar      Card payment                45.10                         1,154.90
09 Mar      Transfer from Lee                          500.00         1,654.90
15 Mar      Direct debit                30.00                         1,624.90`);
  expect(Object.values(shown(proposals))).toEqual(
    expect.arrayContaining(["text: Blue Fin Trading Ltd", "text: NWBKGB2L"]),
  );
});

test("what most documents have is ticked, with examples from several, and what one has is left out", () => {
  const texts = range(5).map((n) => `Hive keeper: ${"ABCDE"[n]}nn Lee\n${n === 0 ? "Weather: Fine" : ""}`);
  const proposals = propose(...texts);
  const keeper = proposals.find(({ examples }) => examples.includes("Ann Lee"));
  expect(keeper).toMatchObject({ isLikely: true, examples: ["Ann Lee", "Bnn Lee", "Cnn Lee"] });
  expect(shown(proposals)).not.toHaveProperty("weather");
});

test("blank pages give no proposals", () => {
  expect(propose("", "\f")).toEqual([]);
});

test("proposals cover most single values of generated documents, and always make a valid schema", () => {
  const results = range(20).map((number) => {
    const { pages, values } = generateDocument(generateProject(1000 + number, { heldOut: true }));
    const { proposals } = proposeFields([pages]);
    const fields = proposals.map(({ field }) => field);
    expect(schemaProblems({ task: "extraction", fields, classes: [] }).size).toBe(0);
    return singleValues(values).map(([, label]) => isCovered(label, proposals));
  });
  expect(sumBy(results.flat(), Number) / results.flat().length).toBeGreaterThan(0.7);
});

test("every template is a valid schema whose fields are all described", () => {
  for (const { fields } of TEMPLATES) {
    expect(schemaProblems({ task: "extraction", fields, classes: [] }).size).toBe(0);
    expect(fields.flatMap((field) => [field, ...fieldsWithin(field)]).filter((each) => !each.description)).toEqual([]);
  }
});
