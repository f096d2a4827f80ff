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

const GREEN = 0x24694a;
const money = moneyLike("€1,234.50");
const date = (day: number) => printDay(day, "DD/MM/YYYY");

/** The details in a side panel, which shares its lines of text with the table. */
export const sidebar: Layout = {
  paper: { ...A4, family: "sans", size: 9.5 },
  vendor: {
    name: "Parsnip Moon Catering",
    street: "3 Figment Quay",
    town: "Ballyfable X00 F4B1",
    currency: "EUR",
    taxRate: 0.135,
    invoiceNumber: "PM-###-##",
    printsDueDate: true,
    catalogue: [
      ["Sandwich platter", 38],
      ["Soup and soda bread", 7],
      ["Three-course dinner with a vegetarian choice", 46],
      ["Tea and coffee", 3],
      ["Waiting staff, per shift", 120],
      ["Hire of linen, glasses and cutlery for one table", 26],
      ["Lemon tart", 32],
      ["Cheese board", 55],
    ],
    variants: ["gluten free", "served at noon", "for the board room", "seasonal", "extra portions"],
  },
  draw(canvas, invoice, { pick, between }) {
    const { vendor } = invoice;
    canvas.box(0, 0, 168, 842, 0xe9f3ec);
    canvas.text("Invoice", 28, 72, { size: 26, bold: true, color: GREEN });
    const entries = printed([
      [pick(["NUMBER", "INVOICE NO"]), invoice.number],
      ["EVENT DATE", date(invoice.shipped - 1)],
      [pick(["ISSUED ON", "DATE"]), date(invoice.issued)],
      [pick(["PAYABLE BY", "DUE"]), date(invoice.due)],
      ["BOOKING", invoice.account],
      ["ORDER REF", invoice.purchaseOrder],
      ["GUESTS", `${between(12, 140)}`],
    ]);
    for (const [index, [caption, value]] of entries.entries()) {
      canvas.text(caption, 28, 130 + index * 44, { size: 7.5, bold: true, color: GREEN });
      canvas.text(value, 28, 145 + index * 44, { size: 10.5 });
    }
    canvas.text(vendor.name, 559, 62, { size: 16, bold: true, color: GREEN, align: "right" });
    canvas.text(`${vendor.street}, ${vendor.town}`, 559, 79, { color: GREY, align: "right" });
    drawParty(canvas, "VENUE", invoice.shipTo, 192, 130, GREEN);
    drawParty(canvas, "BILLED TO", invoice.customer, 380, 130, GREEN);
    const end = drawTable(
      canvas,
      {
        left: 192,
        right: 559,
        heading: { color: GREEN },
        ruled: true,
        columns: [
          { heading: "Menu", x: 192, width: 185, cell: (item) => item.description },
          { heading: "Units", x: 420, cell: (item) => `${item.quantity}` },
          { heading: "Price", x: 486, cell: (item) => money(item.price) },
          { heading: "Total", x: 559, cell: (item) => money(item.amount) },
        ],
      },
      invoice.items,
      204,
    );
    const captions = {
      ...ENGLISH_TOTALS,
      subtotal: "Total before VAT",
      tax: "VAT 13.5%",
      total: "Grand total",
      balance: "Left to pay",
    };
    drawTotals(canvas, invoice, { captions, money, right: 559, color: GREEN }, end);
  },
};
