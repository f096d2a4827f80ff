import { describe, expect, it } from "vitest";
import { guessByName } from "@/lib/learning/guess-by-name";
import { applyLearned, describeLearned, learnTarget } from "@/lib/learning/learn-target";

/** A page from lines of fixed-width text. */
function pagesOf(text, { readBy = "text-layer", confidence = 1 } = {}) {
  const lines = text.split("\n").map((line, row) =>
    [...line.matchAll(/\S+/g)].map(({ 0: word, index }) => {
      const y0 = 0.05 + row * 0.016;
      return { text: word, confidence, x0: index / 120, x1: (index + word.length) / 120, y0, y1: y0 + 0.012 };
    }),
  );
  return [{ number: 1, width: 600, height: 800, turn: 0, readBy, lines: lines.filter((line) => line.length > 0) }];
}

const targetOf = (name, more = {}) => ({ path: name, names: [name], field: { id: name, name, kind: "text", ...more } });
const learn = (target, examples, settings = {}) =>
  learnTarget({ target, settings, examples: examples.map(([text, value]) => ({ pages: pagesOf(text), value })) });
const read = (learned, text, options) => applyLearned(learned, pagesOf(text, options));

const SHOPS = ["Alder Books", "Birch Tools Ltd", "Cedar Paper", "Dogwood Tea Rooms", "Elm Garage", "Fir Cycles"];
const bill = (n, shop = SHOPS[n % 6]) => `${shop}
${n + 3} Mill Road,
Oakford ${4000 + n}
Tel: 555 0100

Our ref:00${710 + n}      Your ref: ${5200 + n}
Period 03/${13 + n}/24-04/${13 + n}/24
Net        ${100 + n}.00
To pay     ${120 + n}.50
Cash       500.00`;
const bills = (label) => SHOPS.map((_, n) => [bill(n), label(n)]);

describe("names alone", () => {
  it("find a value beside or under its name", () => {
    const pages = pagesOf("Order no: 77120     Invoice no: A-1042\n\nDue date        Total\n4 March 2024    $1,200.50");
    const guess = (name, more) => guessByName({ target: targetOf(name, more), pages });
    expect(guess("invoiceNumber").value).toBe("A-1042");
    expect(guess("due_date", { kind: "date", format: "date" }).value).toBe("2024-03-04");
    expect(guess("total", { kind: "amount", type: "number" })).toMatchObject({
      value: 1200.5,
      details: { "": { by: "names", page: 1 } },
    });
  });

  it("give a blank for a document with no words", () => {
    expect(guessByName({ target: targetOf("total"), pages: [] }).value).toBeNull();
  });
});

describe("learning from labels", () => {
  it.each([
    ["a code stuck to its caption", (n) => `00${710 + n}`],
    ["the end of a range", (n) => `04/${13 + n}/24`],
    ["a date in another format", (n) => `2024-03-${13 + n}`],
    ["an amount in another notation", (n) => `${120 + n},50 €`],
    ["a block of lines in capitals", (n) => `${n + 3} MILL ROAD, OAKFORD ${4000 + n}`],
    ["a block with its line breaks", (n) => `${n + 3} Mill Road,\nOakford ${4000 + n}`],
  ])("reads %s", (_, label) => expect(read(learn(targetOf("x"), bills(label)), bill(9)).value).toBe(label(9)));

  it("learns from one example, and says where and why", () => {
    const found = read(learn(targetOf("x"), [[bill(0), "120.50"]]), bill(4));
    expect(found.value).toBe("124.50");
    expect(found.details[""].box.y0).toBeCloseTo(0.05 + 8 * 0.016);
    expect(found.details[""].reasons.join(" ")).toContain("“pay”");
    expect(found.alternatives.length).toBeGreaterThan(1);
  });

  it("gives the same plain JSON every time, and tells it in words", () => {
    const [first, second] = [0, 1].map(() =>
      learn(
        targetOf("x"),
        bills((n) => `2024-03-${13 + n}`),
      ),
    );
    expect(JSON.parse(JSON.stringify(first))).toEqual(second);
    expect(describeLearned(first)).toContain("Written as YYYY-MM-DD.");
  });

  it("writes as the config says, whatever the labels do", () => {
    const learned = learn(
      targetOf("x"),
      bills((n) => `2024-03-${13 + n}`),
      { write: { date: "D MMMM YYYY" } },
    );
    expect(read(learned, bill(9)).value).toBe("22 March 2024");
  });

  it("leaves a value blank where the labels did, and is unsure of a document without it", () => {
    const without = (n) => bill(n).replace(/Your ref: \d+/, "");
    const examples = bills((n) => `${5200 + n}`);
    expect(
      read(learn(targetOf("x"), [...examples, [without(7), null], [without(8), null]]), without(9)).value,
    ).toBeNull();
    expect(read(learn(targetOf("x"), examples), "Nothing of the kind on 5 lines").details[""].confidence).toBeLessThan(
      0.8,
    );
  });

  it("reads both decimal marks in one project", () => {
    const learned = learn(targetOf("total", { kind: "amount", type: "number" }), [
      ["Total 1,234.56", 1234.56],
      ["Total 9,10", 9.1],
    ]);
    expect(
      ["Total 1.234,56", "Total 27,80", "Total 1 234,56 €", "Total (5.00)"].map((text) => read(learned, text).value),
    ).toEqual([1234.56, 27.8, 1234.56, -5]);
  });

  it("takes the order of day and month from the document, then the labels, and else flags its guess", () => {
    const target = targetOf("date", { kind: "date", format: "date" });
    const learned = learn(target, [["Date: 03/04/2024", "2024-04-03"]]);
    expect(read(learned, "Date: 05/06/2024").value).toBe("2024-06-05");
    expect(read(learned, "Date: 05/06/2024\n\nShipped 05/29/2024").value).toBe("2024-05-06");
    expect(guessByName({ target, pages: pagesOf("Date: 05/06/2024") }).details[""].flags).toHaveLength(1);
  });

  it("mends a slip in a scan toward a known value, but never changes a text layer or a digit", () => {
    const scan = { readBy: "ocr", confidence: 0.7 };
    const shop = learn(
      targetOf("x"),
      bills((n) => SHOPS[n]),
    );
    expect(read(shop, bill(9, "Dogwocd Tea Rooms"), scan).value).toBe("Dogwood Tea Rooms");
    expect(read(shop, bill(9, "Dogwocd Tea Rooms")).value).toBe("Dogwocd Tea Rooms");
    const address = learn(
      targetOf("x"),
      bills((n) => `${n + 3} Mill Road, Oakford ${4000 + n}`),
    );
    expect(read(address, bill(6), scan).value).toBe("9 Mill Road, Oakford 4006");
  });
});

describe("prose", () => {
  const lease = (landlord, tenant, term) =>
    `This Lease is made on the first working day of the year by and between ${landlord}, the owner of the house, and
${tenant}, who lives at Mill Road. Rent is due within ten (10) days of each invoice and is paid to the Bank.
The lease shall run for ${term} from the day on which it is signed by both of them.`;
  const cases = [
    ["Alder Homes, Inc.", "Ann Lee", "two (2) years", "2 years"],
    ["Birch Estates Ltd.", "Bo Chan", "eighteen months", "18 months"],
    ["Cedar Trust", "Cy D. Marsh", "3 years", "3 years"],
    ["Dogwood Lets", "Di Novak", "six (6) months", "6 months"],
  ];
  const unseen = lease("Elm Holdings, Inc.", "Ed Quill", "twenty-four (24) months");

  it("reads a list of names, written as the labels are", () => {
    const target = targetOf("x", { kind: "list", item: { id: "i", name: "i", kind: "text" } });
    const label = (name) => name.replace(",", "").replaceAll(" ", "_");
    const found = read(
      learn(
        target,
        cases.map((each) => [lease(...each), each.slice(0, 2).map(label)]),
      ),
      unseen,
    );
    expect(found.value).toEqual(["Elm_Holdings_Inc.", "Ed_Quill"]);
    expect(Object.keys(found.details)).toEqual(["", "/0", "/1"]);
  });

  it("reads a number in words with its unit", () => {
    expect(
      read(
        learn(
          targetOf("x"),
          cases.map((each) => [lease(...each), each[3]]),
        ),
        unseen,
      ).value,
    ).toBe("24 months");
  });
});
