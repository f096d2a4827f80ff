import { describe, expect, it } from "vitest";
import { inferSchema } from "@/lib/schema/infer-schema";
import { pagesOf } from "@/test/typewritten";
import { alignRows } from "./align-rows";
import { continueTable } from "./continue-table";
import { describeTable } from "./describe-table";
import { findTable } from "./find-table";
import { gridOf } from "./grid";
import { learnTable } from "./learn-table";

const fieldOf = (rows) => inferSchema([{ rows }]).fields[0];
const learn = (text, rows, field = fieldOf(rows)) =>
  JSON.parse(JSON.stringify(learnTable({ field, settings: {}, examples: [{ pages: pagesOf(text), value: rows }] })));
const rowsIn = (model, text) => findTable(model, pagesOf(text)).value;
const item = (description, quantity, amount) => ({ description, quantity, amount });

const INVOICE = `
Invoice 2041                          Date 14 March 2024

Description              Qty     Price     Amount
Oak shelf                  2     48.00      96.00
Sash window with new       1    310.00     310.00
cords and weights
Brass hinges              12      3.50      42.00
                          Carried forward  448.00
~
Description              Qty     Price     Amount
Panelled door              3    265.00     795.00
                                 Total   1,243.00`;
const ITEMS = [
  item("Oak shelf", 2, 96),
  item("Sash window with new cords and weights", 1, 310),
  item("Brass hinges", 12, 42),
  item("Panelled door", 3, 795),
];

describe("a table of items", () => {
  it("is read by its column names alone, over wrapped lines and pages and without its sums", () => {
    const model = learnTable({ field: fieldOf(ITEMS), settings: {}, examples: [] });
    expect(rowsIn(model, INVOICE)).toEqual(ITEMS);
  });

  it("is read in a layout that was never labelled", () => {
    const other = `
Pos   Units   Service                      Rate        Total
1         4   Copywriting                110,00       440,00
2        10   Photography on site        160,00     1.600,00
                                       Subtotal     2.040,00`;
    expect(rowsIn(learn(INVOICE, ITEMS), other)).toEqual([
      item("Copywriting", 4, 440),
      item("Photography on site", 10, 1600),
    ]);
  });

  it("does not cut a text at a word that is in line with a centred heading by chance", () => {
    const centred = `
   Pos          Description         Qty        Price         Amount
  1       Large brass door hinges    2        48.00         96.00
  2       Small steel wood screws    4        10.00         40.00
  3       White gloss wall paint     3        20.00         60.00`;
    expect(rowsIn(learn(INVOICE, ITEMS), centred)).toEqual([
      item("Large brass door hinges", 2, 96),
      item("Small steel wood screws", 4, 40),
      item("White gloss wall paint", 3, 60),
    ]);
  });

  it("is read when its headings are lost", () => {
    const bare = "Beeswax polish             5      8.00      40.00\nStair spindle              9     22.00     198.00";
    expect(rowsIn(learn(INVOICE, ITEMS), bare)).toEqual([item("Beeswax polish", 5, 40), item("Stair spindle", 9, 198)]);
  });

  it("gives each row and cell its place and confidence, and says what it learned", () => {
    const model = learn(INVOICE, ITEMS.toReversed());
    const { details } = findTable(model, pagesOf(INVOICE));
    expect(details["/3/amount"]).toMatchObject({ page: 2, box: { x0: expect.closeTo(43 / 90) }, by: "learned" });
    expect(details["/3/amount"].confidence).toBeGreaterThan(0.8);
    expect(details["/1"].box.y1 - details["/1"].box.y0).toBeCloseTo(1.8 / 60);
    expect(describeTable(model)[0]).toContain("4 of 4 labelled rows");
    expect(describeTable(model)[2]).toContain("“Qty”");
  });

  it("is continued from one row, whatever its columns are called", () => {
    const rows = [{ a: "Oak shelf", b: "48.00" }];
    expect(continueTable({ field: fieldOf(rows), pages: pagesOf(INVOICE), rows }).value).toEqual([
      { a: "Sash window with new cords and weights", b: "310.00" },
      { a: "Brass hinges", b: "3.50" },
      { a: "Panelled door", b: "265.00" },
    ]);
  });

  it("is empty in a document without one", () => {
    const model = learn(INVOICE, ITEMS);
    expect(rowsIn(model, "Dear Ada,\nThank you for the 3 shelves.\nThey came on 2 May 2024.")).toEqual([]);
    expect(findTable(model, []).value).toEqual([]);
    expect(rowsIn(model, "")).toEqual([]);
  });
});

it("carries a date down, gives it its year, and signs the debits", () => {
  const statement = (period, lines) =>
    `Statement for ${period}\n\nDate     Details            Paid out    Paid in\n${lines}`;
  const entry = (date, text, amount) => ({ date, text, money: { amount } });
  const model = learn(
    statement(
      "1 May 2024",
      "2 May    Grocer                12.50\n         Water board           40.00\n3 May    Payroll                         900.00\n         Cafe                   4.20",
    ),
    [
      entry("2024-05-02", "Grocer", -12.5),
      entry("2024-05-02", "Water board", -40),
      entry("2024-05-03", "Payroll", 900),
      entry("2024-05-03", "Cafe", -4.2),
    ],
  );
  const other = statement(
    "2 January 2025",
    "30 Dec   Interest                          1.10\n         Fuel                  55.00\n1 Jan    Rent                 700.00",
  );
  expect(rowsIn(model, other)).toEqual([
    entry("2024-12-30", "Interest", 1.1),
    entry("2024-12-30", "Fuel", -55),
    entry("2025-01-01", "Rent", -700),
  ]);
});

it("takes a value from the heading of a group of rows, and a yes or no from a mark", () => {
  const list = (groups) =>
    `Name            Taxed      Price\n${groups.map(([group, ...rows]) => [group, ...rows.map(([name, taxed, price]) => `  ${name.padEnd(16)}${taxed ? "*" : " "}${price.padStart(13)}`)].join("\n")).join("\n")}`;
  const labels = (groups) =>
    groups.flatMap(([group, ...rows]) => rows.map(([name, taxed, price]) => ({ group, name, taxed, price })));
  const first = [
    ["Fruit", ["Pears", true, "2.10"], ["Figs", false, "4.00"], ["Plums", true, "3.30"]],
    ["Dairy", ["Milk", false, "1.20"], ["Brie", true, "6.50"]],
    ["Bread", ["Rye", false, "2.80"], ["Bagel", false, "0.90"]],
  ];
  const second = [
    ["Tools", ["Saw", false, "9.00"], ["Awl", true, "3.10"]],
    ["Paint", ["Red", true, "7.40"], ["Blue", false, "7.60"]],
  ];
  expect(rowsIn(learn(list(first), labels(first)), list(second))).toEqual(labels(second));
});

it("puts the rows of a table within a row into that row", () => {
  const text = (orders) =>
    `Order    Customer        Placed          City        Total\n${orders
      .map(
        ({ customer, parcels }, at) =>
          `A-${at + 10}     ${customer.padEnd(16)}2024-05-0${at + 1}      Fableford   90.00\n   Parcel      Weight\n${parcels.map(({ code, weight }) => `   ${code}         ${weight}`).join("\n")}`,
      )
      .join("\n")}`;
  const order = (customer, ...codes) => ({
    customer,
    parcels: codes.map((code) => ({ code: `PX${code}`, weight: `${code % 7}.50` })),
  });
  const [first, second] = [
    [order("Ada", 101, 102), order("Bo", 103), order("Cy", 104, 106)],
    [order("Di", 201), order("Eve", 202, 204, 205)],
  ];
  expect(rowsIn(learn(text(first), first), text(second))).toEqual(second);
});

describe("in a layout that was never labelled", () => {
  const table = (widths, ...lines) =>
    lines.map((cells) => cells.map((cell, at) => cell.padEnd(widths[at] ?? 0)).join("")).join("\n");
  const courses = ["Evening pottery class", "Morning yoga class", "Weekend pottery workshop", "Evening yoga workshop"];
  const fee = (at) => `${at + 2}5.00`;
  const examples = [
    [0, 1, 2],
    [3, 2, 0],
    [1, 3, 0],
  ].flatMap((order) => [
    {
      pages: pagesOf(
        table([10, 32], ["Room", "Course", "Fee"], ...order.map((at) => [`R${at}0`, courses[at], fee(at)])),
      ),
      value: order.map((at) => ({ course: courses[at], fee: fee(at) })),
    },
    {
      pages: pagesOf(
        table(
          [10, 12, 28],
          ["Slip", "Till", "Clerk", "Fee"],
          ...order.map((at) => [`S-${at}`, `T${at}`, "Jo Ann Baker", fee(at)]),
        ),
      ),
      value: order.map((at) => ({ course: null, fee: fee(at) })),
    },
  ]);
  const coursesIn = (...texts) =>
    rowsIn(
      learnTable({ field: fieldOf(examples[0].value), settings: {}, examples }),
      table(
        [8, 8, 8, 10, 8, 6],
        ["Slip", "Till", "Desk", "Fee", "Gate", "Lane", "Booked"],
        ...texts.map((text, at) => [`S-${at}`, `T${at}`, "JB", "40.00", `G${at}`, "4", text]),
      ),
    ).map(({ course }) => course);

  it("a column is found by its contents under a heading that says nothing", () => {
    const texts = ["Morning pottery workshop", "Evening dance class", "Weekend yoga class", "Kiln"];
    expect(coursesIn(...texts)).toEqual(texts);
  });

  it("a column stays blank where nothing looks like it", () => {
    expect(coursesIn("K-77", "K-31", "K-90")).toEqual([null, null, null]);
  });

  it("numbered items are the rows, and not the details under the same headings", () => {
    const text = `
Pos   Article               Units   Batch        Rate      Value
1     Oak shelf                 2
      Depot                     2   B-771       48.00      96.00
2     Brass hinges             12
      Depot                     8   B-310        3.50      28.00
      Depot                     4   B-311        3.50      14.00
3     Panelled door             3
      Depot                     3   B-118      265.00     795.00`;
    const rows = rowsIn(learn(INVOICE, ITEMS), text);
    expect(rows.map(({ description }) => description)).toEqual(["Oak shelf", "Brass hinges", "Panelled door"]);
  });

  it("a running number is no part of the text beside it", () => {
    const text = `
Description              Qty     Price     Amount
1 Oak shelf                2     48.00      96.00
2 Brass hinges            12      3.50      42.00
3 Panelled door            3    265.00     795.00`;
    const rows = rowsIn(learn(INVOICE, ITEMS), text);
    expect(rows.map(({ description }) => description)).toEqual(["Oak shelf", "Brass hinges", "Panelled door"]);
  });

  it("a text that is the same on every row is not cut between its words", () => {
    const list = (...depots) => table([26], ["Depot", "Fee"], ...depots.map((depot, at) => [depot, fee(at)]));
    const labels = (depot) => [0, 1, 2, 3].map((at) => ({ depot, fee: fee(at) }));
    const model = learn(list("N7 YORK", "S2 YORK", "E4 YORK", "W9 YORK"), labels("YORK"));
    expect(rowsIn(model, list(...Array(4).fill("Old YORK")))).toEqual(labels("Old YORK"));
  });

  it("two dates side by side are a start and an end", () => {
    const rows = [
      { guest: "Ada Lane", start: "2024-05-02", end: "2024-05-09" },
      { guest: "Bo Field", start: "2024-06-11", end: "2024-06-12" },
    ];
    const lines = rows.map(({ guest, start, end }) => ["2024-01-15", guest, `${start} - ${end}`]);
    const model = learnTable({ field: fieldOf(rows), settings: {}, examples: [] });
    expect(rowsIn(model, table([14, 14], ["Booked", "Guest", "Stay"], ...lines))).toEqual(rows);
  });

  it("a second table in nearly the same places under other headings gives no rows", () => {
    const text = `${INVOICE}

Account                 Days      Owed            Paid
Trade account             30    410.00          120.00`;
    expect(rowsIn(learn(INVOICE, ITEMS), text)).toEqual(ITEMS);
  });
});

it("begins a row at a line with one of its cells, not at a note above it", () => {
  const text = `
No   Kind      Sent          Carrier     Amount
1    Remark: fragile         Road
     Box       2024-05-02    Road         12.50
2    Remark: urgent          Air
     Tube      2024-05-03    Air          40.00`;
  const rows = [
    { sent: "2024-05-02", amount: "12.50" },
    { sent: "2024-05-03", amount: "40.00" },
  ];
  const lines = alignRows(gridOf(pagesOf(text)), learn(text, rows).columns, rows);
  expect(lines.map(({ index }) => index)).toEqual([2, 4]);
});

it("mends letters that look alike in a scan by the labels, and leaves a text layer as it is", () => {
  const list = (name) => `Crop        Price\n${[1, 2, 3].map((at) => `${name}       ${at}.50`).join("\n")}`;
  const model = learn(
    list("Olive"),
    [1, 2, 3].map((at) => ({ crop: "Olive", price: `${at}.50` })),
  );
  const read = (readBy, doubts) => {
    const [page] = pagesOf(list("0Iive"));
    const lines = page.lines.map((line) => line.map((word) => (word.text === "0Iive" ? { ...word, doubts } : word)));
    return findTable(model, [{ ...page, lines, readBy }]).value[0].crop;
  };
  expect([read("ocr", [0, 1]), read("ocr"), read("text-layer")]).toEqual(["Olive", "0Iive", "0Iive"]);
});
