import { describe, expect, it } from "vitest";
import { inferDayOrder, readDate, writeDate } from "./dates";
import { inferKind } from "./infer-kind";
import { sameValue, valueKey } from "./kinds/compare";
import { inferDecimalMark, numberSampleOf, readNumber, writeNumber } from "./numbers";
import { readBoolean, readChoice } from "./text";

describe("numbers", () => {
  it.each([
    ["1.234,56", "1234.56"],
    ["1,234.56", "1234.56"],
    ["27,80", "27.8"],
    ["1 234,56 €", "1234.56"],
    ["CHF 1'234.50", "1234.5"],
    ["₹1,23,456.00", "123456"],
    ["($12.00)", "-12"],
    ["12.00-", "-12"],
    ["-$0.00", "0"],
    ["1.234.567", "1234567"],
    ["0,125", "0.125"],
    ["12,- kr", "12"],
    [".5", "0.5"],
    ["12345678901234567890.10", "12345678901234567890.1"],
  ])("reads %s as %s", (text, digits) => expect(readNumber(text)?.digits).toBe(digits));

  it.each(["00123", "1,2,3", "12-34", "R123", "K-118", "1.2.2020", "12 34", "abc 12", ""])("does not read %j", (text) =>
    expect(readNumber(text)).toBeNull(),
  );

  it("settles 1.234 by the mark that other numbers prove", () => {
    expect(readNumber("1.234")?.ambiguous).toBe(true);
    expect(readNumber("1.234", inferDecimalMark(["1.234", "27,80"]) ?? ".")?.value).toBe(1234);
  });

  it("writes a number the way another is written, without rounding", () => {
    expect(writeNumber("-9876543.2", numberSampleOf("$5,175.00") ?? "")).toBe("-$9,876,543.20");
    expect(writeNumber("9876.5", numberSampleOf("2.000,00 €") ?? "")).toBe("9.876,50 €");
    expect(writeNumber("0.125", "1234.50")).toBe("0.125");
  });
});

describe("dates", () => {
  it.each([
    "2020-03-29",
    "29.03.2020",
    "3/29/20",
    "29-MAR-2020",
    "March 29th, 2020",
    "29th day of March, 2020",
    "29. März 2020",
    "29 de marzo de 2020",
    "29 марта 2020 г.",
    "2020年3月29日",
  ])("reads %s", (text) => expect(writeDate(readDate(text)["month-first"])).toBe("2020-03-29"));

  it.each(["30/02/2020", "March 2020", "1.2.3", "12 boxes 2020"])("does not read %s", (text) =>
    expect(readDate(text)).toBeNull(),
  );

  it("keeps both readings of an ambiguous date until another date proves the order", () => {
    expect(readDate("03/04/20").ambiguous).toBe(true);
    expect(inferDayOrder([readDate("03/04/20")])).toBeNull();
    expect(inferDayOrder(["03/04/20", "13/04/20"].map(readDate))).toBe("day-first");
  });
});

describe("comparing", () => {
  it.each([
    ["exact", "Acme", "acme", false],
    ["exact", "", null, true],
    ["tolerant", "Acme, Inc.", "ACME INC", true],
    ["tolerant", "27,80", "2780", false],
    ["tolerant", "-5", "5", false],
    ["tolerant", "-", null, false],
    ["value", "1.234,56", "$1,234.56", true],
    ["value", "00123", "123", false],
    ["value", 12.5, "12,50", true],
    ["value", "03/04/20", "3/4/2020", true],
    ["value", "03/04/20", "04/03/20", false],
    ["value", "03/04/20", "2020-04-03", false],
    ["value", "03/29/20", "29 Mar 2020", true],
  ])("%s: %j against %j is %s", (method, a, b, same) =>
    expect(sameValue({ kind: "text", comparator: { method } }, a, b)).toBe(same),
  );

  it("lets a fuzzy comparator forgive a slip that the keys do not", () => {
    const fuzzy = { kind: "text", comparator: { method: "fuzzy", threshold: 0.8 } };
    expect(sameValue(fuzzy, "Northwind", "N0rthwind")).toBe(true);
    expect(valueKey(fuzzy, "Northwind")).not.toBe(valueKey(fuzzy, "N0rthwind"));
  });

  it("reads ticks and choices", () => {
    expect(["Yes", "☐", "perhaps"].map(readBoolean)).toEqual([true, false, null]);
    expect(["net-30", "c"].map((text) => readChoice(text, ["Net 30", "C+", "C-"]))).toEqual(["Net 30", null]);
  });
});

it.each([
  [["1/2/20", "3/29/20", "4/5/2020", "01/31/2", null], "date"],
  [["$5.00", "7,10"], "amount"],
  [[1, 250], "number"],
  [["981158", "7301943"], "text"],
  [["007", "12"], "text"],
  [[true], "boolean"],
  [[], "text"],
])("infers the kind of %j", (values, kind) => expect(inferKind(values)).toBe(kind));
