import { describe, expect, test } from "vitest";
import { applyChanges, changesBetween, changesTo } from "@/lib/labels/changes";
import { labelFromValues } from "@/lib/labels/from-values";
import { slotsUnder } from "@/lib/labels/places";
import { confirmedValues, enteredValues } from "@/lib/labels/plain-values";
import { countConfirmed } from "@/lib/labels/progress";
import { fromJsonSchema } from "@/lib/schema/from-json-schema";
import { habitsOf } from "@/lib/values/habits";
import { ORDER_SCHEMA } from "@/test/tiny-order";
import { clipboardCells } from "./clipboard";
import { changesOfEdit, confirmed, edited, withDraft, withTablesReopened } from "./edits";
import { removedRows, sittingsOf, withRowsPutBack } from "./history";
import { editOfJson } from "./json-edits";
import { toggleCut, withClass, withSections } from "./section-edits";
import { withStaleSetAside } from "./set-aside";
import { pastedRows, spareRowOf, withCell, withCells, withoutRow } from "./table-edits";
import { inTeachingOrder } from "./teaching-order";
import { fitText } from "./typed-text";
import { extendPick, findText, textOfWords, wordsUnder } from "./words";

const schema = fromJsonSchema(ORDER_SCHEMA);
const [, , date, , table] = slotsUnder(schema.fields);
const items = [
  { product: "Bolts", quantity: 2, price: 3 },
  { product: "Nuts", quantity: 4, price: 5 },
];
const { label: draft } = labelFromValues(schema, { customer: "Elm", items }, { state: "drafted", origin: "draft" });
const PRICE = "/items/r2/items[].price";

function after(label, edit) {
  const shown = withDraft(schema, label, draft);
  return applyChanges(label, changesOfEdit(schema, label, shown, edit(shown)));
}
const type = (place, value) => (shown) => ({ [place]: edited(shown[place], { value }) });
const confirmTable = (shown) => confirmed(shown, table.place, table.field).entries;

describe("editing", () => {
  test("a touched table leaves the draft whole, and counts once it is confirmed", () => {
    const typed = after({}, type(PRICE, "$1,250.50"));
    expect(confirmedValues(schema, typed)).toEqual({});
    expect(withDraft(schema, typed, {})["/items"].rows).toHaveLength(2);
    const label = after(typed, confirmTable);
    expect(confirmedValues(schema, label)).toEqual({ items: [items[0], { ...items[1], price: 1250.5 }] });
    expect(countConfirmed(schema, label)).toEqual({ values: 6, acceptedDrafts: 5 });
  });

  test("half-typed text in a confirmed table is never truth", () => {
    const label = after(after({}, confirmTable), type(PRICE, "12x"));
    expect(confirmedValues(schema, label)).toEqual({});
    expect(confirmed(label, table.place, table.field).misfit).toEqual({ place: PRICE, problem: "is not a number" });
  });

  test("a cell typed while someone else confirms the table reopens it", () => {
    const seen = after({}, type(PRICE, "6"));
    const late = changesBetween(seen, after(seen, type("/items/r1/items[].price", "12x")));
    const stored = after(seen, confirmTable);
    expect(confirmedValues(schema, applyChanges(stored, withTablesReopened(schema, stored, late)))).toEqual({});
  });

  test("confirming a table whose cell someone else has changed since is set aside whole", () => {
    const seen = after({}, type(PRICE, "6"));
    const stored = after(seen, type("/items/r1/items[].product", "Half typ"));
    const changes = withStaleSetAside(schema, stored, changesOfEdit(schema, seen, seen, confirmTable(seen)));
    expect(changes.map(({ place }) => place)).toContain("/items");
    expect(changes.filter(({ setAside }) => !setAside)).toEqual([]);
  });

  test("a date that reads two ways is asked about, unless the document shows its habit", () => {
    expect(fitText(date.field, "03/04/2024")).toMatchObject({ readings: ["2024-04-03", "2024-03-04"] });
    expect(fitText(date.field, "03/04/2024", habitsOf(["Due", "25/04/2024"]))).toEqual({ value: "2024-04-03" });
  });

  test("JSON confirms what was changed in it, and nothing else", () => {
    const original = enteredValues(schema, draft);
    const edit = (text) => editOfJson({ schema, pages: 1, shown: draft, original, text });
    const label = after({}, () => edit(JSON.stringify({ ...original, customer: "Fir" })).entries);
    expect(confirmedValues(schema, label)).toEqual({ customer: "Fir" });
    expect(edit('{"customer": }').problems[0]).toContain("not valid JSON");
  });

  test("a cut is made and unmade at the same page", () => {
    const whole = [{ classId: "a", pages: [1, 2, 3] }];
    expect(toggleCut(whole, 2).map(({ pages }) => pages)).toEqual([[1], [2, 3]]);
    expect(toggleCut(toggleCut(whole, 2), 2)).toEqual(whole);
  });
});

describe("pasting", () => {
  const paste = (cells, column = 0) => {
    const label = applyChanges({}, changesTo({}, withCells({}, table, 0, pastedRows(table, cells, column))));
    return confirmedValues(schema, after(label, confirmTable)).items;
  };
  const expected = [
    { product: "007", quantity: 1200, price: 3.5 },
    { product: "Nuts", quantity: 4, price: 1005 },
  ];

  test.each([
    ["plain cells", [["007", "1200", "3.5"], ["Nuts", "4", "1005"], [""]]],
    [
      "decimal commas and an empty row",
      [
        ["007", "1.200", "3,50"],
        ["", "", ""],
        ["Nuts", "4", "1.005"],
      ],
    ],
    [
      "a title, and headings in another order",
      [["May"], ["PRICE", "Product", "quantity"], ["3.5", "007", "1200"], ["1005", "Nuts", "4"]],
    ],
  ])("%s give the same rows", (_, cells) => expect(paste(cells)).toEqual(expected));

  test.each([
    [
      '"Today" Show\t1\r\nNews\t2',
      [
        ['"Today" Show', "1"],
        ["News", "2"],
      ],
    ],
    [
      '"Big\t1\nPipe 12"\t2',
      [
        ['"Big', "1"],
        ['Pipe 12"', "2"],
      ],
    ],
    ['"Today"\t\n', [['"Today"', ""], [""]]],
    [
      '"Two\r\n""lines"""\t1\r"""Today"" Show"\t',
      [
        ['Two\n"lines"', "1"],
        ['"Today" Show', ""],
      ],
    ],
  ])("the clipboard's %j keeps its cells and their quotes", (text, cells) =>
    expect(clipboardCells(text)).toEqual(cells),
  );

  test("the spare row keeps its id, and so the caret", () => {
    const { rows } = withCells(draft, table, 2, pastedRows(table, [["a"], ["b"]], 0))["/items"];
    expect(rows[2]).toBe(spareRowOf(draft["/items"].rows));
    expect(new Set(rows).size).toBe(4);
  });

  test("more columns than fit are refused", () => {
    expect(pastedRows(table, [["a", "b", "c"]], 1)).toEqual({
      problem: "You pasted 3 columns, and there is room for 2 here.",
    });
  });
});

describe("words", () => {
  const words = ["Elm", "Street", "Studio,", "Ltd"].map((text, index) => ({
    text,
    page: 1,
    line: 0,
    box: { x0: index / 4, x1: index / 4 + 0.2, y0: 0.1, y1: 0.2 },
  }));

  test("a stroke takes the words that it crosses, and a shift-click those in between", () => {
    expect(textOfWords(wordsUnder(words, { page: 1, box: { x0: 0.19, x1: 0.7, y0: 0.15, y1: 0.151 } }))).toBe(
      "Street Studio,",
    );
    expect(textOfWords(extendPick(words, [words[2]], [words[0]]))).toBe("Elm Street Studio,");
  });

  test("find passes over spaces, punctuation and case", () => {
    expect(findText(words, "studio ltd").map(textOfWords)).toEqual(["Studio, Ltd"]);
  });
});

test("the queue offers what was started, then each new layout once, then the least certain", () => {
  const queue = inTeachingOrder(
    [
      ["done", "done", 1, null],
      ["sure", "unlabelled", 1, 0.99],
      ["unsure", "unlabelled", 1, 0.3],
      ["rare", "unlabelled", 3, 0.9],
      ["common", "unlabelled", 2, 0.8],
      ["common again", "unlabelled", 2, 0.9],
      ["started", "started", 1, 0.9],
      ["asked", "unclear", 1, 0.1],
    ].map(([id, progress, layout, confidence]) => ({ id, progress, layout, confidence })),
  );
  expect(queue.map(({ id }) => id)).toEqual(["started", "common", "rare", "unsure", "common again", "sure"]);
});

test("history joins autosaves, but keeps each confirmed value", () => {
  const entries = [null, ["drafted", "E"], ["confirmed", "Elm"], ["drafted", "F"], ["confirmed", "Fir"]].map(
    (each) => each && { state: each[0], value: each[1] },
  );
  const revisions = [4, 3, 2, 1].map((number) => ({
    number,
    author: "A",
    createdAt: "2024-01-01T10:00Z",
    changes: [{ place: "/a", before: entries[number - 1], after: entries[number] }],
  }));
  expect(sittingsOf(revisions).map(({ changes: [{ before, after }] }) => [before?.value, after.value])).toEqual([
    ["Elm", "Fir"],
    [undefined, "Elm"],
  ]);
});

test("history puts a removed row back where it stood, also when its id has gone to a new row", () => {
  const product = "/items/r2/items[].product";
  const steps = [
    type(PRICE, 7),
    (shown) => withoutRow(shown, table, "r2"),
    (shown) => withCell(shown, { table, row: "r2" }, product, edited(undefined, { value: "Pins" })),
  ];
  let label = {};
  const revisions = steps.map((step, index) => {
    const before = label;
    label = after(label, step);
    return { number: index + 1, author: "A", createdAt: "2024-01-01T10:00Z", changes: changesBetween(before, label) };
  });
  const sitting = sittingsOf(revisions.toReversed()).find(({ number }) => number === 2);
  const removed = removedRows(
    sitting,
    sitting.changes.find(({ place }) => place === "/items"),
  );
  const putBack = (shown) => withRowsPutBack(shown, "/items", removed, sitting);

  label = after(label, putBack);
  expect(enteredValues(schema, label).items).toMatchObject([items[0], { ...items[1], price: 7 }, { product: "Pins" }]);
  expect(putBack(label)).toBeNull();
});

describe("moving a cut", () => {
  const classOf = (id) => ({
    id,
    name: id,
    fields: fromJsonSchema({ properties: { near: { type: "string" }, far: { type: "string" } } }).fields,
  });
  const packet = { ...schema, task: "packet", fields: [], classes: [classOf("a"), classOf("b")] };
  const read = (value, page) => ({ state: "confirmed", value, origin: "person", source: { page, box: {} } });
  const sections = [
    { classId: "a", pages: [1, 2] },
    { classId: "b", pages: [3, 4, 5] },
  ];
  const start = {
    "/sections": { state: "confirmed", value: null, origin: "person", sections },
    "/sections/3/b/near": read("N", 3),
    "/sections/3/b/far": read("F", 5),
  };
  const cut = (page) => (sections) => toggleCut(sections, page);
  const asB = (page) => (sections) => withClass(sections, page, "b");

  test.each([
    ["later, by cutting first", [cut(4), cut(3)], 4, "drafted"],
    ["later, by joining first", [cut(3), cut(4), asB(4)], 4, "drafted"],
    ["earlier", [cut(2), asB(2), cut(3)], 2, "confirmed"],
    ["and back", [cut(3), cut(3), asB(3)], 3, "confirmed"],
  ])("%s keeps the section's values, and reopens one whose page has left it", (_, steps, first, nearState) => {
    let label = start;
    for (const step of steps) {
      const entries = withSections(packet, label, {}, step(label["/sections"].sections));
      label = applyChanges(label, changesOfEdit(packet, label, label, entries));
    }
    expect(label).toEqual({
      "/sections": expect.objectContaining({ state: "drafted" }),
      [`/sections/${first}/b/near`]: { ...read("N", 3), state: nearState },
      [`/sections/${first}/b/far`]: read("F", 5),
    });
  });
});
