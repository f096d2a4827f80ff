import { describe, expect, it } from "vitest";
import { inferSchema } from "@/lib/schema/infer-schema";
import { pagesOf } from "@/test/typewritten";
import { findTable } from "./find-table";
import { learnTable } from "./learn-table";

const rowsOf = (names, ...rows) => rows.map((row) => Object.fromEntries(names.map((name, at) => [name, row[at]])));
const fieldOf = (lists) => inferSchema([lists]).fields[0];
const read = (lists, pages) => findTable(learnTable({ field: fieldOf(lists), settings: {}, examples: [] }), pages);

/** Each list is read from the pages by its names and types alone. */
function expectLists(text, lists, pages = pagesOf(text)) {
  for (const [name, rows] of Object.entries(lists)) expect(read({ [name]: rows }, pages).value).toEqual(rows);
}

describe("with no labels", () => {
  it("headings in another language name the columns", () => {
    const text = `
Pos.  Bezeichnung              Einzelpreis    Menge    MwSt.      Gesamt
1     Eichenplatte geölt          189,00 €        2     19 %    378,00 €
2     Pflegehandbuch               12,00 €        3      7 %     36,00 €
                                            Nettobetrag         414,00 €`;
    const names = ["description", "quantity", "unit_price", "vat_rate", "total"];
    expectLists(text, {
      items: rowsOf(names, ["Eichenplatte geölt", 2, 189, 19, 378], ["Pflegehandbuch", 3, 12, 7, 36]),
    });
  });

  it("each of two tables side by side goes to its own list", () => {
    const text = `
Earnings       Hours     Amount        YTD     Deductions        Amount       YTD
Regular        80.00   1,960.00   9,800.00     Pension            98.00    490.00
Overtime        4.00     147.00     588.00     Union dues         12.40     62.00
                                               Dental             30.55    152.75`;
    const names = ["name", "amount", "year_to_date"];
    expectLists(text, {
      earnings: rowsOf(names, ["Regular", 1960, 9800], ["Overtime", 147, 588]),
      deductions: rowsOf(names, ["Pension", 98, 490], ["Union dues", 12.4, 62], ["Dental", 30.55, 152.75]),
    });
  });

  it("a title tells two tables with the same headings apart, and fills a column that names it", () => {
    const text = `
Deposits
Date          Description              Amount
2024-01-05    Payroll                1,500.00
2024-01-22    Refund from shop         150.00

Withdrawals
Date          Description              Amount
2024-01-03    City Power               129.84
2024-01-10    Oakline Properties     1,100.00`;
    const all = rowsOf(
      ["category", "date", "description", "amount"],
      ["Deposits", "2024-01-05", "Payroll", 1500],
      ["Deposits", "2024-01-22", "Refund from shop", 150],
      ["Withdrawals", "2024-01-03", "City Power", 129.84],
      ["Withdrawals", "2024-01-10", "Oakline Properties", 1100],
    );
    expectLists(text, { transactions: all, withdrawals: all.slice(2).map(({ category, ...row }) => row) });
  });

  it("the groups of a table are the rows of an outer list, with their sums", () => {
    const text = `
Description               Qty      Amount
Joinery
  Oak shelf                 2       96.00
  Panelled door             3      795.00
                     Subtotal      891.00

Paint
  White gloss               4       60.00
  Primer                    1       18.50
                     Subtotal       78.50`;
    const items = (...rows) => rowsOf(["description", "quantity", "amount"], ...rows);
    expectLists(text, {
      sections: [
        { title: "Joinery", subtotal: 891, items: items(["Oak shelf", 2, 96], ["Panelled door", 3, 795]) },
        { title: "Paint", subtotal: 78.5, items: items(["White gloss", 4, 60], ["Primer", 1, 18.5]) },
      ],
    });
  });

  it("a column for each year gives a row for each figure", () => {
    const text = `
                  2022      2023
North              120       135
South               98       102
Total              218       237`;
    const flat = [
      ["North", 2022, 120],
      ["North", 2023, 135],
      ["South", 2022, 98],
      ["South", 2023, 102],
    ];
    const years = (from) => rowsOf(["year", "value"], ...flat.slice(from, from + 2).map((row) => row.slice(1)));
    expectLists(text, {
      shipments: rowsOf(["region", "year", "value"], ...flat),
      regions: rowsOf(["region", "years"], ["North", years(0)], ["South", years(2)]),
    });
  });

  it("rows that are printed as forms are read by their captions", () => {
    const text = `
First car
Year: 2019      Make: Toyota      Colour: Grey
Annual mileage: 12,000

Second car
Year: 2021      Make: Honda
Colour: Dark blue`;
    const names = ["label", "year", "make", "color"];
    expectLists(text, {
      cars: rowsOf(names, ["First car", 2019, "Toyota", "Grey"], ["Second car", 2021, "Honda", "Dark blue"]),
    });
  });

  it("a table of other things gives no rows", () => {
    const text = `
Name            Date of birth     Country     Age
Ruth Okafor     1979-02-11        Ghana        45
Sam Okafor      1977-09-30        Ghana        47`;
    expect(read({ parcels: [{ sku: "A-1", weight: 1.5, price: 2.5 }] }, pagesOf(text)).value).toEqual([]);
  });
});

it("reads a table with one row a column, with labels or without", () => {
  const text = `
Plan               Starter      Team        Business
Monthly price      $9.00        $29.00      $79.00
Users              1            10          50
Storage            10 GB        100 GB      1 TB`;
  const names = ["plan", "monthly_price", "users", "storage"];
  const plans = rowsOf(names, ["Starter", 9, 1, "10 GB"], ["Team", 29, 10, "100 GB"], ["Business", 79, 50, "1 TB"]);
  expectLists(text, { plans });
  const model = learnTable({
    field: fieldOf({ plans }),
    settings: {},
    examples: [{ pages: pagesOf(text), value: plans }],
  });
  expect(findTable(model, pagesOf(text)).value).toEqual(plans);
});

it("reads a photographed receipt in wide letters, with marks on its amounts and a 1 that OCR lost", () => {
  const text = `
CORNER STORE

1  OAT MILK LARGE        2.49T
2  RYE BREAD SLICED      5.80T
   GREEN TEA BAGS        3.15T
1  DISH SOAP             1.99T
SUBTOTAL                13.43
TAX                      1.07
TOTAL                   14.50`;
  const pages = pagesOf(text).map((page) => ({ ...page, width: 1100, readBy: "ocr" }));
  const items = rowsOf(
    ["name", "quantity", "price"],
    ["OAT MILK LARGE", 1, 2.49],
    ["RYE BREAD SLICED", 2, 5.8],
    ["GREEN TEA BAGS", 1, 3.15],
    ["DISH SOAP", 1, 1.99],
  );
  const { value, details } = read({ items }, pages);
  expect(value).toEqual(items);
  expect(details["/2/quantity"].confidence).toBeLessThan(0.5);
  expect(details["/0/price"].box.x0).toBeCloseTo(25 / 90);
});

it("takes an item's name from the line above its figures, and no row from a summary of taxes", () => {
  const text = `
Description    Qty    Price    Total
Iced coffee
               2 x     2.20     4.40 SR
Herbal tea
               1 x     1.70     1.70 SR
Total                           6.10

Tax summary       Amount       Tax
SR 6%               5.75      0.35`;
  const names = ["description", "quantity", "unit_price", "total"];
  expectLists(text, { items: rowsOf(names, ["Iced coffee", 2, 2.2, 4.4], ["Herbal tea", 1, 1.7, 1.7]) });
});

it("leaves out the dots that lead to a price, and a total that only its sum gives away", () => {
  const text = `
Bruschetta .............. 7.50
Burrata ................ 11.00
Branzino ............... 22.00
MDSE ST ................ 40.50`;
  expectLists(text, { items: rowsOf(["name", "price"], ["Bruschetta", 7.5], ["Burrata", 11], ["Branzino", 22]) });
});

it("signs the debits of a statement, and takes the order of day and month from its rows", () => {
  const text = `
Period 01/12/2025 - 02/11/2025

Date     Description        Withdrawals    Deposits     Balance
01/12    City Water Board         97.25                1,250.94
01/15    Payroll                             900.00    2,150.94
02/03    Corner Cafe               4.20                2,146.74`;
  const rows = rowsOf(
    ["date", "description", "amount"],
    ["2025-01-12", "City Water Board", -97.25],
    ["2025-01-15", "Payroll", 900],
    ["2025-02-03", "Corner Cafe", -4.2],
  );
  expectLists(text, { transactions: rows });
});
