import { chunk, sumBy } from "es-toolkit";
import { printDay } from "@/lib/sample/invoice";
import { GREY } from "@/lib/sample/page-canvas";
import {
  drawEntries,
  drawParty,
  drawTable,
  drawTotals,
  ENGLISH_TOTALS,
  type Layout,
  LETTER,
  moneyLike,
} from "@/lib/sample/parts";

const VIOLET = 0x5b3cc4;
const money = moneyLike("$1,234.50");
const date = (day: number) => printDay(day, "MMM D, YYYY");
const PHASES = ["Discovery", "Design", "Production", "Launch"];

/** The balance in large type, and a table for each phase of the work, with notes and a subtotal. */
export const studio: Layout = {
  paper: { ...LETTER, family: "sans", size: 10 },
  vendor: {
    name: "Lumenmoth Studio",
    street: "88 Daydream Wharf",
    town: "Port Pretend 90210",
    currency: "USD",
    taxRate: 0.06,
    invoiceNumber: "LM####",
    printsDueDate: true,
    catalogue: [
      ["Brand workshop", 180],
      ["Logo sketches", 140],
      ["Packaging artwork prepared for print in three sizes", 125],
      ["Photography", 160],
      ["Copywriting", 110],
      ["Interviews with customers and a written summary of findings", 135],
      ["Project management", 95],
      ["Illustration", 130],
    ],
    variants: ["second round", "spring campaign", "rush", "with changes asked for at the review", "remote"],
  },
  draw(canvas, invoice, { pick, chance, between }) {
    const { vendor, items } = invoice;
    for (const step of [0, 1, 2]) canvas.box(54 + step * 9, 66 - step * 7, 6, 8 + step * 7, VIOLET);
    canvas.text(vendor.name, 88, 73, { size: 17, bold: true });
    canvas.lines([vendor.street, vendor.town, "hello@lumenmoth.example"], 558, 56, {
      color: GREY,
      align: "right",
      size: 9,
    });
    canvas.text(`${money(invoice.total - invoice.paid)} due ${date(invoice.due)}`, 54, 136, {
      size: 20,
      bold: true,
      color: VIOLET,
    });
    drawParty(canvas, pick(["Prepared for", "Client"]), invoice.customer, 54, 172);
    drawEntries(
      canvas,
      [
        [pick(["Invoice", "Reference"]), invoice.number],
        [pick(["Issued", "Sent"]), date(invoice.issued)],
        ["Work began", date(invoice.ordered - 20)],
        ["PO", invoice.purchaseOrder],
      ],
      400,
      558,
      172,
    );
    const phases = chunk(items, Math.max(4, Math.ceil(items.length / PHASES.length)));
    let y = 226;
    for (const [index, phase] of phases.entries()) {
      y = drawTable(
        canvas,
        {
          left: 54,
          right: 558,
          heading: { color: VIOLET, size: 9 },
          note: () => chance(0.3) && `Approved ${date(invoice.ordered - between(0, 15))}`,
          columns: [
            {
              heading: phases.length > 1 ? PHASES[index] : "Service",
              x: 54,
              width: 270,
              cell: (item) => item.description,
            },
            { heading: "Rate", x: 410, cell: (item) => money(item.price) },
            { heading: "Hours", x: 470, cell: (item) => `${item.quantity}` },
            { heading: "Fee", x: 558, cell: (item) => money(item.amount) },
          ],
        },
        phase,
        y + 10,
      );
      const sum = money(sumBy(phase, ({ amount }) => amount));
      if (phases.length > 1) y = drawEntries(canvas, [[`${PHASES[index]} subtotal`, sum]], 368, 558, y + 14) - 10;
    }
    const captions = { ...ENGLISH_TOTALS, delivery: "Expenses", tax: "Tax (6%)", paid: "Retainer applied" };
    drawTotals(canvas, invoice, { captions, money, right: 558, color: VIOLET }, y);
  },
};
