import { mapValues } from "es-toolkit";
import { printDay } from "@/lib/sample/invoice";
import { INK } from "@/lib/sample/page-canvas";
import {
  drawParty,
  drawTable,
  drawTotals,
  ENGLISH_TOTALS,
  type Layout,
  LETTER,
  makeRoom,
  moneyLike,
  printed,
} from "@/lib/sample/parts";

const bare = moneyLike("1,234.50");
const date = (day: number) => printDay(day, "MM/DD/YY");
const captions = mapValues({ ...ENGLISH_TOTALS, delivery: "Freight", total: "This invoice" }, (text) =>
  text.toUpperCase(),
);

/** A warehouse printout, with quantities ordered beside those shipped and a stub that adds an earlier balance. */
export const typewritten: Layout = {
  paper: { ...LETTER, family: "typewriter", size: 9.5 },
  vendor: {
    name: "Tumbleyak Farm Provisions",
    street: "Route 00, Box 17",
    town: "Mirage Flats 59000",
    currency: "USD",
    taxRate: 0.045,
    invoiceNumber: "#######",
    itemCode: "##-###",
    printsDueDate: true,
    catalogue: [
      ["ROLLED OATS 50 LB", 24],
      ["FENCE WIRE 12 GA 1320 FT", 118],
      ["SALT BLOCK", 9],
      ["STOCK TANK 100 GAL WITH DRAIN PLUG AND FLOAT VALVE", 175],
      ["BALING TWINE", 38],
      ["WORK GLOVES", 14],
      ["CLOVER SEED 25 LB", 82],
    ],
    variants: ["GRADE A", "PALLET", "GALVANIZED", "SUBSTITUTE BRAND", "LARGE"],
  },
  draw(canvas, invoice, { chance, between }) {
    const { vendor } = invoice;
    canvas.text(vendor.name, 40, 56, { size: 15, bold: true });
    canvas.lines([vendor.street, vendor.town], 40, 72);
    canvas.text("** INVOICE **", 572, 56, { size: 13, bold: true, align: "right" });
    canvas.text("AMOUNTS IN USD", 572, 72, { align: "right" });
    drawParty(canvas, "DELIVER TO:", invoice.shipTo, 40, 120, INK);
    drawParty(canvas, "CHARGE TO:", invoice.customer, 320, 120, INK);
    const entries = printed([
      ["CUST NO", invoice.account],
      ["DOC NO", invoice.number],
      ["CUST ORDER", invoice.purchaseOrder ?? "VERBAL"],
      ["SHIPPED", date(invoice.shipped)],
      ["BILLED", date(invoice.issued)],
      ["NET DUE", date(invoice.due)],
    ]);
    for (const y of [182, 218]) canvas.rule(40, 572, y, INK);
    for (const [index, entry] of entries.entries()) canvas.lines(entry, 44 + index * 92, 197);
    const end = drawTable(
      canvas,
      {
        left: 40,
        right: 572,
        heading: { color: INK },
        stripe: 0xeaf4ea,
        columns: [
          { heading: "ORD", x: 66, cell: (item) => `${item.quantity + (chance(0.3) ? between(1, 6) : 0)}` },
          { heading: "SHIP", x: 106, cell: (item) => `${item.quantity}` },
          { heading: "STOCK NO", x: 124, width: 60, cell: (item) => item.code },
          { heading: "ITEM", x: 192, width: 215, cell: (item) => item.description },
          { heading: "PRICE", x: 484, cell: (item) => bare(item.price) },
          { heading: "EXTENSION", x: 566, cell: (item) => bare(item.amount) },
        ],
      },
      invoice.items,
      230,
    );
    const y = makeRoom(
      canvas,
      drawTotals(canvas, invoice, { captions, money: bare, right: 566, color: INK }, end) + 16,
      50,
    );
    const earlier = chance(0.6) ? between(4000, 190000) : 0;
    canvas.text("- - - - - - - - - - - - - RETURN THIS STUB WITH PAYMENT - - - - - - - - - - - - -", 306, y, {
      align: "centre",
    });
    canvas.text(`PRIOR BALANCE AT ${date(invoice.issued - 30)}  ${bare(earlier)}`, 40, y + 24);
    canvas.text(`ACCOUNT TOTAL  $${bare(earlier + invoice.total - invoice.paid)}`, 566, y + 24, {
      bold: true,
      align: "right",
    });
  },
};
