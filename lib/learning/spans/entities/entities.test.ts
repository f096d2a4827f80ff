import { describe, expect, it } from "vitest";
import { spanText } from "@/lib/learning/spans/span";
import { tokenize } from "@/lib/learning/spans/tokenized-doc";
import { pagesOf } from "@/test/typed-pages";
import { entitiesIn } from "./entities";

const found = (kind, text) => {
  const doc = tokenize(pagesOf(text));
  return entitiesIn(doc)
    .filter((entity) => entity.kind === kind)
    .map(({ parsed, ...span }) =>
      parsed ? `${parsed.number.digits} ${parsed.unit}` : spanText(doc, span).replaceAll("\n", " "),
    );
};

const PREAMBLE = `This lease is made by and between Harbor Loan and Savings Bank, a Delaware Corporation, and Quill & Ink
Holdings, Inc. on the one part, and Maria T. van Dijk, Jr. and Mr. Okonkwo and Brandt GmbH & Co. KG on the other, under
the laws of the State of New York and of the Federal Republic of Germany. The Security Deposit is due to Tessel, an
Ohio company, at 41 North Mill Road, Suite 200, Dayton, Ohio 45402. Each Party shall keep a copy of it for its records.`;

describe("the recognizers", () => {
  it("find whole names in a paragraph, and no defined term", () => {
    expect(found("organization", PREAMBLE)).toEqual([
      "Harbor Loan and Savings Bank",
      "Quill & Ink Holdings, Inc",
      "Brandt GmbH & Co. KG",
      "Tessel",
    ]);
    expect(found("person", PREAMBLE)).toEqual(["Maria T. van Dijk, Jr", "Okonkwo"]);
  });

  it("find places in several languages", () => {
    expect(found("region", PREAMBLE)).toEqual(["Delaware", "New York", "Ohio", "Ohio"]);
    expect(found("country", PREAMBLE)).toEqual(["Germany", "Federal Republic of Germany"]);
    expect(found("country", "Lieferung nach Österreich\nExpédié aux Pays-Bas")).toEqual(["Österreich", "Pays-Bas"]);
  });

  it.each([
    [PREAMBLE, "41 North Mill Road, Suite 200, Dayton, Ohio 45402"],
    ["Brandt GmbH\nLindenstraße 12\n10969 Berlin\nTel: 030 123456", "Lindenstraße 12 10969 Berlin"],
    ["Atelier Roux\n8 rue des Lilas\n69003 Lyon\nFrance\nMerci", "8 rue des Lilas 69003 Lyon France"],
    ["9 Kings Road\nLondon SW3 4ND\nThank You", "9 Kings Road London SW3 4ND"],
  ])("find an address to its end", (text, address) => expect(found("address", text)).toEqual([address]));

  it.each([
    [
      "iban",
      "IBAN DE89 3704 0044 0532 0130 00 BIC COBADEFFXXX\nDE88 3704 0044 0532 0130 00",
      "DE89 3704 0044 0532 0130 00",
    ],
    ["bic", "BIC COBADEFFXXX\nDELIVERY", "COBADEFFXXX"],
    ["taxNumber", "USt-IdNr. DE136695976\nDE136695975", "DE136695976"],
    ["phone", "Call (212) 555-0147 by 2024-03-29\nOrder 88123456", "(212) 555-0147"],
    ["email", "Write to ada@example.org.", "ada@example.org"],
    ["url", "See www.example.org/terms or ada@example.org", "www.example.org/terms"],
    ["currency", "ALL PRICES IN CHF", "CHF"],
    [
      "title",
      "Exhibit 4\n\nAMENDED AND RESTATED\nSTORAGE AGREEMENT\nBETWEEN",
      "AMENDED AND RESTATED STORAGE AGREEMENT",
    ],
  ])("tell a %s from what is like one", (kind, text, value) => expect(found(kind, text)).toEqual([value]));

  it.each([
    ["one (1) year", ["1 year"]],
    ["one hundred and eighty (180) calendar days", ["180 days"]],
    ["twenty-four months", ["24 months"]],
    ["a 30-day period", ["30 days"]],
    ["successive one-year terms", ["1 year"]],
    ["the third anniversary", ["3 years"]],
    ["mit einer Frist von drei Monaten", ["3 Monaten"]],
    ["une durée de deux ans", ["2 ans"]],
    ["the first day of May, or the 5th day of June", []],
  ])("read “%s” as a length of time", (text, values) => expect(found("duration", text)).toEqual(values));
});
