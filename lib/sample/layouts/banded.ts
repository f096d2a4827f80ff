import { printDay } from "@/lib/sample/invoice";
import { GREY, WHITE } from "@/lib/sample/page-canvas";
import {
  drawEntries,
  drawParty,
  drawTable,
  drawTotals,
  ENGLISH_TOTALS,
  type Entry,
  type Layout,
  LETTER,
  moneyLike,
} from "@/lib/sample/parts";

const BLUE = 0x1d4e89;
const money = moneyLike("$1,234.50");
const date = (day: number) => printDay(day, "MM/DD/YYYY");

/** A coloured band, captions beside their values, and a striped table. */
export const banded: Layout = {
  paper: { ...LETTER, family: "sans", size: 9.5 },
  vendor: {
    name: "Quillfeather Office Supply",
    street: "1200 Imaginary Parkway",
    town: "Exampleton 40417",
    currency: "USD",
    taxRate: 0.0725,
    invoiceNumber: "INV-######",
    itemCode: "QF-####",
    printsDueDate: true,
    catalogue: [
      ["Copy paper, 500 canvases", 7],
      ["Gel pens, box of 12", 14],
      ["Toner cartridge", 89],
      ["Ring binder 2 in", 5],
      ["Mesh task chair with adjustable arms and lumbar support", 240],
      ["Whiteboard 48 x 36", 75],
      ["Hanging folders", 18],
      ["Cross-cut shredder for paper, staples and cards", 165],
      ["Desk lamp", 42],
    ],
    variants: ["black", "assorted colors", "recycled", "heavy duty", "replaces an item damaged in transit", "navy"],
  },
  banner: {
    height: 96,
    draw(canvas, vendor) {
      canvas.box(0, 0, 612, 96, BLUE);
      canvas.text(vendor.name, 44, 46, { size: 19, bold: true, color: WHITE });
      canvas.text(`${vendor.street}, ${vendor.town}  |  (555) 555-0142`, 44, 66, { color: WHITE });
      canvas.text("INVOICE", 568, 50, { size: 24, color: WHITE, align: "right" });
    },
  },
  draw(canvas, invoice, { pick }) {
    drawParty(canvas, pick(["BILL TO", "SOLD TO"]), invoice.customer, 44, 130, BLUE);
    drawParty(canvas, "SHIP TO", invoice.shipTo, 226, 130, BLUE);
    const entries: Entry[] = [
      [pick(["Invoice #", "Invoice no.", "Number"]), invoice.number],
      ["Order date", date(invoice.ordered)],
      [pick(["Invoice date", "Date"]), date(invoice.issued)],
      ["Account", invoice.account],
      [pick(["Your P.O.", "Customer ref."]), invoice.purchaseOrder],
      [pick(["Due date", "Pay by"]), date(invoice.due)],
    ];
    drawEntries(canvas, entries, 420, 568, 130);
    const end = drawTable(
      canvas,
      {
        left: 44,
        right: 568,
        heading: { fill: BLUE, color: WHITE },
        stripe: 0xeef3f9,
        columns: [
          { heading: "Item #", x: 50, width: 60, cell: (item) => item.code },
          { heading: "Description", x: 116, width: 235, cell: (item) => item.description },
          { heading: "Qty", x: 400, cell: (item) => `${item.quantity}` },
          { heading: "Unit price", x: 480, cell: (item) => money(item.price) },
          { heading: "Amount", x: 562, cell: (item) => money(item.amount) },
        ],
      },
      invoice.items,
      232,
    );
    const captions = { ...ENGLISH_TOTALS, delivery: "Shipping", tax: "Sales tax 7.25%" };
    const y = drawTotals(canvas, invoice, { captions, money, right: 562, color: BLUE }, end);
    canvas.text(
      `Returns accepted until ${date(invoice.issued + 60)}. Orders over $250.00 earn reward points.`,
      44,
      y + 12,
      { color: GREY },
    );
  },
};
