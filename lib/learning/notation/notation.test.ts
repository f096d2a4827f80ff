import { range } from "es-toolkit";
import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { learn, read, targetOf } from "@/test/typed-pages";

const AMOUNT = targetOf("total", { kind: "amount", type: "number" });
const DATE = targetOf("date", { kind: "date", format: "date" });

const note = (printed, more = "") => `Harbour Stores\n\nReference     K-7731\nEntry         ${printed}\n\n${more}`;

/** Learns from pairs of a printed value and its label. Gives the function that reads a printed value. */
function taught(target, pairs) {
  const learned = learn(
    target,
    pairs.map(([printed, label]) => [note(printed), label]),
  );
  return (printed, more) => {
    const { value, details } = read(learned, note(printed, more));
    return { value, confidence: details[""].confidence, isOpen: details[""].flags !== undefined };
  };
}

const settled = (value) => ({ value, isOpen: false });
const open = (value) => ({ value, isOpen: true, confidence: expect.toSatisfy((confidence) => confidence <= 0.5) });

const plainAmounts = range(8).map((n) => [`${310 + n}.25`, 310.25 + n]);
const plainDates = range(8).map((n) => [`${10 + n} March ${2018 + n}`, `${2018 + n}-03-${10 + n}`]);

describe("signs", () => {
  const amount = taught(AMOUNT, plainAmounts);

  it.each([
    ["- 75.47", -75.47],
    ["–75.47", -75.47],
    ["−$75.47", -75.47],
    ["$-75.47", -75.47],
    ["-USD 1,234.56", -1234.56],
    ["USD - 1,234.56", -1234.56],
    ["1,234.56 -", -1234.56],
    ["1.234,56- EUR", -1234.56],
    ["(USD 1,234.56)", -1234.56],
    ["$ (1,234.56)", -1234.56],
    ["( 75.47 )", -75.47],
    ["(433)", -433],
    ["-1 234,56 €", -1234.56],
    ["-$     75.47", -75.47],
    ["Rs. 500/-", 500],
    ["12,- kr", 12],
  ])("reads %s as %d", (printed, value) => expect(amount(printed)).toMatchObject(settled(value)));

  it("leaves CR and DR open until labels show what they mean", () => {
    expect(amount("75.47 CR")).toMatchObject(open(-75.47));
    expect(amount("75.47DR")).toMatchObject(open(75.47));
    const card = taught(AMOUNT, [...plainAmounts, ["12.00 CR", -12]]);
    expect(["75.47 CR", "75.47 Dr"].map((each) => card(each))).toMatchObject([settled(-75.47), settled(75.47)]);
    const bank = taught(AMOUNT, [...plainAmounts, ["12.00 CR", 12], ["14.00 DR", -14]]);
    expect(["75.47 CR", "75.47 DR"].map((each) => bank(each))).toMatchObject([settled(75.47), settled(-75.47)]);
  });

  it("leaves open a dash that may only follow a caption, until labels show", () => {
    expect(amount("Entry - 75.47")).toMatchObject(open(75.47));
    const dashed = range(8).map((n) => [`Entry - ${n + 5}.50`, n + 5.5]);
    expect(taught(AMOUNT, dashed)("Entry - 75.47")).toMatchObject(settled(75.47));
  });

  it("drops a sign that the labels always drop", () => {
    const discounts = range(8).map((n) => [`-${n + 5}.50`, n + 5.5]);
    expect(taught(AMOUNT, discounts)("-75.47")).toMatchObject(settled(75.47));
  });

  it("writes the sign of an amount that is kept as text", () => {
    const text = taught(
      targetOf("total"),
      range(8).map((n) => [`$${n + 5}.50`, `$${n + 5}.50`]),
    );
    expect(["($7.25)", "- $7.25", "$7.25-"].map((each) => text(each).value)).toEqual(["-$7.25", "-$7.25", "-$7.25"]);
  });

  it("reads the signs of a table's cells", () => {
    const fields = [{ id: "i", name: "item", kind: "text" }, AMOUNT.field];
    const table = targetOf("rows", { kind: "list", item: { id: "r", name: "row", kind: "group", fields } });
    const items = ["Rope", "Paint", "Nails"];
    const page = (amounts) =>
      ["Item          Total", ...amounts.map((each, at) => items[at].padEnd(12) + each.padStart(9))].join("\n");
    const examples = range(6).map((n) => [
      page(items.map((_, at) => `${n + at + 10}.50`)),
      items.map((item, at) => ({ item, total: n + at + 10.5 })),
    ]);
    const { value, details } = read(learn(table, examples), page(["- 7.25", "8.25 -", "9.25 CR"]));
    expect(value.map(({ total }) => total)).toEqual([-7.25, -8.25, -9.25]);
    expect([0, 1, 2].map((row) => details[`/${row}/total`].flags?.length)).toEqual([undefined, undefined, 1]);
  });
});

describe("separators", () => {
  const amount = taught(AMOUNT, plainAmounts);

  it("takes three digits after a point for thousands in money, but leaves that open", () => {
    expect(amount("Rp 123.456")).toMatchObject(open(123456));
    expect(amount("1.234 €")).toMatchObject(open(1234));
    expect(amount("KWD 1,234")).toMatchObject(open(1.234));
  });

  it("settles them by the page or by the labels", () => {
    expect(amount("1.234 €", "Postage 4,50 €")).toMatchObject(settled(1234));
    expect(amount("(1,234)")).toMatchObject(settled(-1234));
    const whole = range(8).map((n) => [`${n + 20}.500`, (n + 20) * 1000 + 500]);
    expect(taught(AMOUNT, whole)("123.456", "See clause 2.1")).toMatchObject(settled(123456));
    const weights = range(8).map((n) => [`${n + 20}.500`, n + 20.5]);
    expect(taught(AMOUNT, weights)("123.456")).toMatchObject(settled(123.456));
  });
});

describe("dates", () => {
  const date = taught(DATE, plainDates);

  it("takes the century from the labels", () => {
    const births = taught(
      DATE,
      range(8).map((n) => [`${14 + n}/10/${50 + 6 * n}`, `${1950 + 6 * n}-10-${14 + n}`]),
    );
    expect(births("15/10/58")).toMatchObject(settled("1958-10-15"));
    expect(births("15/10/03")).toMatchObject(settled("2003-10-15"));
    expect(date("15/10/68")).toMatchObject({ isOpen: true });
  });

  it("doubts which part is the year until the page or the labels tell", () => {
    expect(date("25-04-13")).toMatchObject({ isOpen: true });
    expect(date("25-04-13", "Printed 30-04-2013")).toMatchObject(settled("2013-04-25"));
    const yearFirst = taught(
      DATE,
      range(8).map((n) => [`2${n}-03-1${n}`, `202${n}-03-1${n}`]),
    );
    expect(yearFirst("25-04-13")).toMatchObject(settled("2025-04-13"));
  });

  it("doubts the labels' order when it gives a year far from theirs and another does not", () => {
    const dayFirst = taught(
      DATE,
      range(8).map((n) => [`1${n + 1}/03/2025`, `2025-03-1${n + 1}`]),
    );
    expect(dayFirst("25-04-13")).toMatchObject({ isOpen: true });
    expect(dayFirst("13-04-25")).toMatchObject(settled("2025-04-13"));
  });

  it("does not let labels of both orders settle a date in a layout of its own", () => {
    const examples = range(8).map((n) => [`Date  ${n % 2 ? `2${n}/03` : `03/2${n}`}/2024`, `2024-03-2${n}`]);
    expect(read(learn(DATE, examples), note("Date 05/06/2024")).details[""].flags).toHaveLength(1);
  });
});

describe("every notation that Intl has", () => {
  const letters = [..."abcdefghijklmnopqrstuvwxyz"];
  const languages = letters.flatMap((a) => letters.flatMap((b) => [a + b, ...letters.map((c) => a + b + c)]));
  const regions = "en-GB en-IN en-ZA en-CA de-CH de-AT fr-CH fr-CA es-MX es-CL pt-PT ar-EG ar-MA zh-TW sr-Latn".split(
    " ",
  );
  const locales = [...Intl.NumberFormat.supportedLocalesOf(languages), ...regions];
  const SURE = 0.9;
  /** These abbreviate some month as English or another widely written language does a different one: no page could tell. */
  const LOOK_ALIKES = ["bas", "dav", "dua", "lu", "mas", "mfe", "st", "teo"];

  /** Holds a reader to a few values drawn for each locale. Gives the share that it read right. */
  function shareRight(reader, arbitrary, print) {
    const outcomes = locales.flatMap((locale, seed) =>
      fc.sample(arbitrary, { seed, numRuns: 12 }).map((drawn) => {
        const { printed, value } = print(locale, drawn);
        const found = reader(printed);
        return { locale, printed, value, read: found.value, isSure: found.confidence >= SURE };
      }),
    );
    expect(outcomes.filter(({ value, read, isSure }) => isSure && read !== value)).toEqual([]);
    console.log(
      outcomes.length,
      outcomes.filter(({ value, read }) => read === value).length,
      outcomes.filter(({ isSure }) => isSure).length,
    );
    return outcomes.filter(({ value, read }) => read === value).length / outcomes.length;
  }

  it("gives each amount right, or sends it to review", () => {
    const amounts = fc.record({
      units: fc.oneof(...[1e3, 1e6, 1e9].map((max) => fc.noBias(fc.integer({ min: 1, max })))),
      sign: fc.constantFrom(1, -1),
      style: fc.constantFrom("currency", "currency", "decimal"),
      currency: fc.constantFrom("USD", "EUR", "GBP", "JPY", "CHF", "INR", "IDR", "KWD", "SEK", "BRL", "XOF", "PLN"),
      currencyDisplay: fc.constantFrom("symbol", "narrowSymbol", "code", "name"),
      currencySign: fc.constantFrom("standard", "accounting"),
      signDisplay: fc.constantFrom("auto", "always", "exceptZero"),
    });
    const right = shareRight(taught(AMOUNT, plainAmounts), amounts, (locale, { units, sign, ...options }) => {
      // Three decimals are told from thousands by the currency's code.
      if (options.currency === "KWD") options.currencyDisplay = "code";
      const format = new Intl.NumberFormat(locale, {
        ...options,
        ...(options.style === "decimal" && { minimumFractionDigits: 2 }),
      });
      const value = (sign * units) / 10 ** format.resolvedOptions().minimumFractionDigits;
      return { printed: format.format(value), value };
    });
    expect(right).toBeGreaterThan(0.85);
  });

  it("gives each date right, or sends it to review", () => {
    const dates = fc.record({
      day: fc.noBias(fc.integer({ min: 0, max: 15 * 365 })),
      dateStyle: fc.constantFrom("short", "medium", "long", "full"),
    });
    const right = shareRight(taught(DATE, plainDates), dates, (locale, { day, dateStyle }) => {
      const date = new Date(Date.UTC(2015, 0, 1 + day));
      const printed = new Intl.DateTimeFormat(locale, {
        dateStyle: LOOK_ALIKES.includes(locale) ? "short" : dateStyle,
        timeZone: "UTC",
      }).format(date);
      return { printed, value: date.toISOString().slice(0, 10) };
    });
    expect(right).toBeGreaterThan(0.4);
  });
});
