import { printDay } from "@/lib/sample/invoice";
import { GREY } from "@/lib/sample/page-canvas";
import {
  A4,
  drawParty,
  drawTable,
  drawTotals,
  ENGLISH_TOTALS,
  type Layout,
  moneyLike,
  printed,
} from "@/lib/sample/parts";

const BROWN = 0x6b3f1d;
const money = moneyLike("£1,234.50");
const bare = moneyLike("1,234.50");
const date = (day: number) => printDay(day, "D MMMM YYYY");

/** A centred letterhead, captions above their values, and payment terms in place of a due date. */
export const letterhead: Layout = {
  paper: { ...A4, family: "serif", size: 11 },
  vendor: {
    name: "Brambleworth & Daughters",
    street: "The Old Sawmill, Hearsay Lane",
    town: "Little Nowhere ZZ4 9QX",
    currency: "GBP",
    taxRate: 0.2,
    invoiceNumber: "BD/####",
    printsDueDate: false,
    catalogue: [
      ["Oak shelf, 900 mm", 48],
      ["Sash window repaired and rehung with new cords and weights", 310],
      ["Brass hinges, pair", 12],
      ["Panelled door", 265],
      ["Skirting board, per metre", 9],
      ["Stair spindle turned to match the existing pattern", 22],
      ["Fitting on site, half day", 140],
      ["Beeswax polish", 8],
    ],
    variants: ["primed", "oiled finish", "made to the drawing agreed on site", "reclaimed timber", "second floor"],
  },
  draw(canvas, invoice, { pick }) {
    const { vendor } = invoice;
    canvas.text(vendor.name, 297, 70, { size: 26, color: BROWN, align: "centre" });
    canvas.lines(["Joiners and cabinet makers since 1921", `${vendor.street}, ${vendor.town}`], 297, 90, {
      color: GREY,
      align: "centre",
    });
    canvas.rule(56, 539, 118, BROWN, 1.6);
    canvas.rule(56, 539, 122, BROWN);
    drawParty(canvas, pick(["Invoice to", "For the account of"]), invoice.customer, 56, 154, BROWN);
    canvas.text("VAT Invoice", 539, 166, { size: 18, color: BROWN, align: "right" });
    canvas.text("VAT reg. 000 4417 00", 539, 182, { color: GREY, align: "right" });
    const entries = printed([
      [pick(["Our reference", "Invoice No."]), invoice.number],
      ["Work completed", date(invoice.shipped - 2)],
      [pick(["Tax point", "Dated"]), date(invoice.issued)],
      ["Your order", invoice.purchaseOrder],
    ]);
    canvas.box(56, 218, 483, 42, 0xf6efe6);
    for (const [index, [caption, value]] of entries.entries()) {
      const x = 66 + (index * 483) / entries.length;
      canvas.text(caption, x, 234, { size: 9, bold: true, color: BROWN });
      canvas.text(value, x, 250);
    }
    const end = drawTable(
      canvas,
      {
        left: 56,
        right: 539,
        heading: { color: BROWN },
        ruled: true,
        carry: (cents) => ["Carried forward", bare(cents)],
        columns: [
          { heading: "Quantity", x: 102, cell: (item) => `${item.quantity}` },
          { heading: "Particulars", x: 122, width: 250, cell: (item) => item.description },
          { heading: "Each", x: 450, cell: (item) => bare(item.price) },
          { heading: "Net", x: 533, cell: (item) => bare(item.amount) },
        ],
      },
      invoice.items,
      278,
    );
    const captions = {
      ...ENGLISH_TOTALS,
      subtotal: "Goods and labour",
      delivery: "Carriage",
      tax: "VAT at 20%",
      total: "Invoice total",
    };
    const y = drawTotals(canvas, invoice, { captions, money, right: 533, color: BROWN }, end);
    canvas.text(`Terms: ${invoice.terms} days net. As quoted on ${date(invoice.ordered)}.`, 56, y + 12, {
      color: GREY,
    });
  },
};
