import { printDay } from "@/lib/sample/invoice";
import { GREY } from "@/lib/sample/page-canvas";
import { A4, drawEntries, drawTable, drawTotals, type Entry, type Layout, moneyLike } from "@/lib/sample/parts";

const RED = 0xb3261e;
const money = moneyLike("1.234,50 €");
const bare = moneyLike("1.234,50");
const date = (day: number) => printDay(day, "DD.MM.YYYY");

const captions = {
  subtotal: "Zwischensumme",
  discount: "Rabatt 5 %",
  delivery: "Versand",
  tax: "MwSt. 19 %",
  total: "Gesamtbetrag",
  paid: "Anzahlung",
  balance: "Restbetrag",
};

/** A German business letter: decimal commas, the day first, and the due date within a sentence. */
export const german: Layout = {
  paper: { ...A4, family: "sans", size: 9.5 },
  vendor: {
    name: "Nebelkauz Werkzeuge GmbH",
    street: "Erfundene Allee 7",
    town: "00815 Musterhausen",
    currency: "EUR",
    taxRate: 0.19,
    invoiceNumber: "RE-##-#####",
    itemCode: "######",
    printsDueDate: true,
    catalogue: [
      ["Spiralbohrer 8 mm", 4],
      ["Akkuschrauber 18 V mit zwei Akkus und Ladegerät", 189],
      ["Schleifpapier K120", 6],
      ["Wasserwaage 60 cm", 27],
      ["Werkbank mit Buchenplatte und drei Schubladen", 640],
      ["Schutzbrille", 11],
      ["Drehmomentschlüssel", 96],
      ["Holzschrauben 4 x 40", 13],
    ],
    variants: ["verzinkt", "im Koffer", "Nachlieferung zum letzten Auftrag", "Edelstahl", "Profiausführung"],
  },
  draw(canvas, invoice, { pick }) {
    const { vendor, customer } = invoice;
    canvas.box(0, 44, 40, 26, RED);
    canvas.text(vendor.name, 60, 64, { size: 18, bold: true });
    canvas.text(`${vendor.name} · ${vendor.street} · ${vendor.town}`, 60, 128, { size: 7, color: GREY });
    canvas.rule(60, 285, 132);
    canvas.lines([customer.name, customer.street, customer.town], 60, 150, { size: 10.5 });
    const entries: Entry[] = [
      ["Kundennummer", invoice.account],
      [pick(["Ihre Bestellung", "Ihr Zeichen"]), invoice.purchaseOrder],
      ["Bestelldatum", date(invoice.ordered)],
      ["Lieferdatum", date(invoice.shipped)],
      [pick(["Rechnungsdatum", "Datum"]), date(invoice.issued)],
    ];
    drawEntries(canvas, entries, 380, 545, 128);
    canvas.text(`Rechnung Nr. ${invoice.number}`, 60, 240, { size: 14, bold: true, color: RED });
    canvas.text("Vielen Dank für Ihren Auftrag. Wir berechnen Ihnen:", 60, 260);
    const end = drawTable(
      canvas,
      {
        left: 60,
        right: 545,
        heading: { fill: 0xececec },
        ruled: true,
        carry: (cents) => ["Übertrag", bare(cents)],
        columns: [
          { heading: "Pos.", x: 86, cell: (_, index) => `${index + 1}` },
          { heading: "Art.-Nr.", x: 98, width: 50, cell: (item) => item.code },
          { heading: "Bezeichnung", x: 152, width: 190, cell: (item) => item.description },
          { heading: "Menge", x: 392, cell: (item) => `${item.quantity} Stk.` },
          { heading: "Einzelpreis", x: 466, cell: (item) => bare(item.price) },
          { heading: "Gesamt", x: 539, cell: (item) => bare(item.amount) },
        ],
      },
      invoice.items,
      276,
    );
    const y = drawTotals(canvas, invoice, { captions, money, right: 539 }, end);
    const early = `Bei Zahlung bis ${date(invoice.issued + 7)} gewähren wir 2 % Skonto (${money(Math.round(invoice.total * 0.02))}).`;
    canvas.lines([`Zahlbar ohne Abzug bis zum ${date(invoice.due)}.`, early], 60, y + 10);
  },
};
