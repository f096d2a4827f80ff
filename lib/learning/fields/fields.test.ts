import { describe, expect, it } from "vitest";
import { guessByName } from "@/lib/learning/guess-by-name";
import { describeLearned } from "@/lib/learning/learn-target";
import { learn, pagesOf, read, targetOf } from "@/test/typed-pages";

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

  it("mends the letters that OCR doubted toward a known value, but never a text layer or a digit", () => {
    const shop = learn(
      targetOf("x"),
      bills((n) => SHOPS[n]),
    );
    const scanned = (doubts) => read(shop, bill(9, "Dogwocd Tea Rooms"), { readBy: "ocr", doubts });
    expect(scanned({ Dogwocd: [5] }).value).toBe("Dogwood Tea Rooms");
    expect(read(shop, bill(9, "Dogwocd Tea Rooms")).value).toBe("Dogwocd Tea Rooms");
    const address = learn(
      targetOf("x"),
      bills((n) => `${n + 3} Mill Road, Oakford ${4000 + n}`),
    );
    expect(read(address, bill(6), { readBy: "ocr", doubts: { 9: [0], 4006: [3] } }).value).toBe(
      "9 Mill Road, Oakford 4006",
    );
  });

  it.each([{}, { Bogwood: [4] }, { Rooms: [0] }])(
    "keeps a letter that OCR was sure of (doubts: %j), for review",
    (doubts) => {
      const shop = learn(
        targetOf("x"),
        bills((n) => SHOPS[n]),
      );
      const found = read(shop, bill(9, "Bogwood Tea Rooms"), { readBy: "ocr", doubts });
      expect(found.value).toBe("Bogwood Tea Rooms");
      expect(found.details[""].flags).toEqual(["It is nearly the labelled value “Dogwood Tea Rooms”."]);
    },
  );
});

describe("a value that is not where the labels' are", () => {
  const rows = (n) => `Rope             ${40 + n}.00\nPaint            ${60 + n}.50`;
  const order = (n, total = `${100 + 2 * n}.50`) => `Order ${n}\n\n${rows(n)}\n\nAmount payable   ${total}`;
  const total = learn(
    targetOf("total", { kind: "amount", type: "number" }),
    [1, 2, 3, 4, 5, 6].map((n) => [order(n), 100.5 + 2 * n]),
  );

  it("is sure only beside its caption", () => {
    expect(read(total, order(9))).toMatchObject({
      value: 118.5,
      details: { "": { confidence: expect.toSatisfy((c) => c > 0.9) } },
    });
    expect(read(total, order(9, "to follow")).details[""].confidence).toBeLessThanOrEqual(0.5);
  });

  it("is never one that is struck out", () => {
    expect(read(total, order(9, "999.00  118.50"), { struck: ["999.00"] }).value).toBe(118.5);
    expect(read(total, order(9), { struck: ["118.50"] }).value).not.toBe(118.5);
  });

  it("is doubted when another page gives another under the same caption", () => {
    expect(read(total, `${order(9)}\f${order(8)}`).details[""].flags[0]).toContain("may hold several documents");
    expect(read(total, `${order(9)}\f${order(9)}`).details[""].flags).toBeUndefined();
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
