import { describe, expect, it } from "vitest";
import { guessByName } from "@/lib/learning/guess-by-name";
import { learn, pagesOf, read, targetOf } from "@/test/typed-pages";

const guess = (path, text, more = {}) => {
  const names = path.split(".");
  return guessByName({ target: { ...targetOf(names.at(-1), more), path, names }, pages: pagesOf(text) });
};

const RECHNUNG = `Brandt Werkzeuge GmbH
Lindenstraße 12
10969 Berlin

Rechnungsadresse:                   Rechnungsnummer:   RE-20417
Kessler Bau AG                      Kundennummer:      88213
Hafenweg 3                          Rechnungsdatum:    14.03.2024
20457 Hamburg                       Fällig am:         13.04.2024
Deutschland                         Uhrzeit:           2:35 PM

                                    Nettobetrag        1.000,00 €
                                    MwSt. (19%)          190,00 €
                                    Gesamtbetrag       1.190,00 €`;

describe("a field with no labels", () => {
  it.each([
    ["invoiceNumber", {}, "RE-20417"],
    ["customer_id", {}, "88213"],
    ["seller.name", {}, "Brandt Werkzeuge GmbH"],
    ["buyer.name", {}, "Kessler Bau AG"],
    ["buyer.address.city", {}, "Hamburg"],
    ["vendor_address", {}, "Lindenstraße 12 10969 Berlin"],
    ["subtotal", { kind: "number", type: "number" }, 1000],
    ["tax_rate", { kind: "number", type: "number" }, 19],
    ["total", { kind: "number", type: "number" }, 1190],
    ["tracking_number", {}, null],
  ])("finds %s by what its name means", (path, more, value) => expect(guess(path, RECHNUNG, more).value).toBe(value));

  it.each([
    ["due", "When payment is due, as YYYY-MM-DD.", "2024-04-13"],
    ["date", "Date of the invoice (M/D/YY)", "3/14/24"],
    ["currency", "ISO 4217 code", "EUR"],
    ["currency", "The currency symbol", "€"],
    ["buyer.country", "ISO 3166-1 alpha-2 code", "DE"],
    ["time", "Time of day, as HH:MM", "14:35"],
    ["vat_rate", "The rate as a fraction", "0.19"],
    ["key", "The code that is labelled 'Kundennummer'", "88213"],
  ])("writes %s as “%s” says", (path, description, value) => {
    expect(guess(path, RECHNUNG, { description }).value).toBe(value);
  });

  it("is unsure which dollar a sign means, unless the document says", () => {
    expect(guess("currency", "Total   $12.00")).toMatchObject({
      value: "USD",
      details: { "": { flags: [expect.any(String)] } },
    });
    const named = guess("currency", "Total   $12.00\nCurrency: AUD");
    expect([named.value, named.details[""].flags]).toEqual(["AUD", undefined]);
  });

  it("guesses the month first in an American document, and still flags it", () => {
    const found = guess("date", "12 Elm Street\nDayton, OH 45402\n\nDate: 05/06/2024", {
      kind: "date",
      format: "date",
    });
    expect(found.value).toBe("2024-05-06");
    expect(found.details[""].flags).toHaveLength(1);
  });

  it("takes an address from its premises on", () => {
    const text = "Tern Books Ltd\nUnit 4, Harbour Court\n12 Mill Road\nLeeds LS1 4AB\nTel: 0113 496 0000";
    expect(guess("address", text).value).toBe("Unit 4, Harbour Court 12 Mill Road Leeds LS1 4AB");
  });

  it("takes the whole of a name that wraps", () => {
    const text = "Consignee:   Northern Lakes Timber and\n             Paper Holdings Ltd\nVessel:      Aurora";
    expect(guess("consignee", text).value).toBe("Northern Lakes Timber and Paper Holdings Ltd");
  });
});

it("writes as the labels do where the description says otherwise", () => {
  const target = targetOf("date", { description: "As YYYY-MM-DD" });
  expect(read(learn(target, [["Date: 14.03.2024", "14.03.2024"]]), "Date: 15.04.2024").value).toBe("15.04.2024");
});

describe("a code that OCR misread", () => {
  const order = learn(
    targetOf("order_number"),
    [1, 2, 3].map((n) => [`Order no: PX0${n}4471`, `PX0${n}4471`]),
  );
  const scanned = (text, doubts = {}) => read(order, text, { readBy: "ocr", doubts });

  it("takes the labels' pattern if OCR doubted the character, and else goes to review", () => {
    expect(scanned("Order no: PXO94471", { PXO94471: [2] }).value).toBe("PX094471");
    expect(scanned("Order no: PXO94471")).toMatchObject({ value: "PXO94471", details: { "": { confidence: 0.5 } } });
    expect(read(order, "Order no: PXO94471").value).toBe("PXO94471");
  });

  it("takes the reading of a sure printing, but never its other digits", () => {
    expect(scanned("Order no: PK094471\n\nPlease quote PX094471", { PK094471: [1] }).value).toBe("PX094471");
    expect(scanned("Order no: PX094471\n\nReplaces PX094477", { PX094471: [7] }).value).toBe("PX094471");
  });
});
