import fc from "fast-check";
import { readXlsx } from "hucre";
import { expect, test } from "vitest";
import { labelFromValues } from "@/lib/labels/from-values";
import { confirmedValues } from "@/lib/labels/plain-values";
import { inferSchema } from "@/lib/schema/infer-schema";
import { anySchema } from "@/test/arbitraries";
import { illegibleIn, labelOfRecord } from "./label-record";
import { readLabelFile } from "./read-label-file";
import { writeValues } from "./write-sheet";

const text = fc.oneof(
  fc.constantFrom("00123", "5175", "$5,175.00", "=1+1", "'=x", "-5", "a;b", 'say "no", twice', "two\r\nlines", "[x]"),
  fc.constantFrom(
    " a ",
    "e\u0301",
    "#N/A",
    "(blank)",
    "(illegible)",
    '(exactly) "a"',
    "_x000D_",
    "n/a",
    "a.pdf",
    "请求书",
  ),
  fc.string({ unit: "grapheme", minLength: 1 }),
);

function valueFor(field) {
  if (field.kind === "group") return valuesOf(field.fields);
  if (field.kind === "list") return fc.array(valueFor(field.item), { maxLength: 3 });
  if (field.choices) return fc.option(fc.constantFrom(...field.choices));
  if (field.kind === "boolean") return fc.option(fc.boolean());
  if (field.kind === "date") return fc.constantFrom("2024-03-04", "2024-12-29", null);
  return fc.option(field.type ? fc.constantFrom(0, 1.234, -27.8, 5175, 45380, 0.1 + 0.2, 1e-7, 1234567.89) : text);
}

const valuesOf = (fields) =>
  fc
    .tuple(...fields.map(valueFor))
    .map((values) => Object.fromEntries(fields.map(({ name }, at) => [name, values[at]])));

/** A label in which some places are illegible and some fields are only drafts. */
const labelOf = (schema) =>
  fc.tuple(valuesOf(schema.fields), fc.infiniteStream(fc.nat(7))).map(([values, dice]) => {
    const { label } = labelFromValues(schema, values, { state: "confirmed", origin: "person" });
    const lists = Object.keys(label).filter((place) => label[place].rows);
    for (const [place, entry] of Object.entries(label)) {
      const isCell = lists.some((list) => place.startsWith(`${list}/`));
      const roll = dice.next().value;
      if (roll === 0 && !(isCell && entry.rows)) entry.state = "illegible";
      if (roll === 1 && !isCell) entry.state = "drafted";
    }
    return label;
  });

const truthOf = (schema, label) => ({
  values: confirmedValues(schema, label),
  illegible: illegibleIn(schema, label).sort(),
});

/** Exports some labels, and imports them into a project that has the documents and no fields. */
async function exportAndImport({ schema, labels, format, shape }) {
  const documents = labels.map((label, index) => ({ name: "a.pdf", hash: `f${index}`, ...truthOf(schema, label) }));
  const sheets = [{ name: "Labels", shape }];
  const bytes = await writeValues({ format, schema, sheets, documents: JSON.stringify(documents), areLabels: true });
  const read = await readLabelFile({
    name: `labels.${format}`,
    bytes,
    schema: undefined,
    matching: {},
    documents: ["a.pdf"],
  });
  expect(read.schema).toEqual(schema);
  const imported = read.records.map((record) => ({
    name: record.document,
    hash: record.hash,
    ...truthOf(schema, labelOfRecord(schema, record).label),
  }));
  expect(JSON.stringify(imported)).toBe(JSON.stringify(documents));
  return bytes;
}

test.each(["csv", "xlsx"])("an export as %s gives a new project the same fields and labels", (format) =>
  fc.assert(
    fc.asyncProperty(
      anySchema.chain((schema) =>
        fc.record({
          schema: fc.constant(schema),
          labels: fc.array(labelOf(schema), { minLength: 1, maxLength: 3 }),
          shape: fc.constantFrom("document", "line-item"),
        }),
      ),
      async (project) => void (await exportAndImport({ ...project, format })),
    ),
    { seed: Number(process.env.DOCTUNE_SEED ?? 1), numRuns: format === "csv" ? 300 : 60 },
  ),
);

const labelFrom = (schema, values) => labelFromValues(schema, values, { state: "confirmed", origin: "person" }).label;

test.each([
  { class: "claim" },
  {
    sections: [
      { class: "claim", pages: [1, 2] },
      { class: null, pages: [3] },
    ],
  },
  {
    sections: [
      { class: "letter", pages: [1], fields: {} },
      { class: "claim", pages: [2, 4], fields: { who: "Ash", sum: 5175 } },
    ],
  },
])("so does one of %j", async (values) => {
  const schema = inferSchema([values]);
  const label = labelFrom(schema, values);
  for (const entry of Object.values(label)) if (entry.value === "Ash") entry.state = "illegible";
  await exportAndImport({ schema, labels: [label], format: "csv", shape: "document" });
});

test("a table that is too long for one of Excel's cells goes on in the next, and comes back whole", async () => {
  const values = {
    items: Array.from({ length: 900 }, (_, at) => ({ what: `Part ${at} 🔩 ${" and more".repeat(7)}`, price: at })),
    total: 5,
  };
  const schema = inferSchema([values]);
  const bytes = await exportAndImport({
    schema,
    labels: [labelFrom(schema, values)],
    format: "xlsx",
    shape: "document",
  });
  const lengths = (await readXlsx(bytes)).sheets[0].rows.flat().map((cell) => String(cell).length);
  expect(Math.max(...lengths)).toBeLessThanOrEqual(32_767);
});
