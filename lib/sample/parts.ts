import { sumBy } from "es-toolkit";
import { writeNumber } from "@/lib/values/numbers";
import type { Dice, Invoice, Party, Vendor } from "./invoice";
import { GREY, type PageCanvas, type Paper, type Pen } from "./page-canvas";

export type Layout = {
  vendor: Vendor;
  paper: Paper;
  /** The top of the first page, where a vendor has it as a picture. */
  banner?: { height: number; draw: (canvas: PageCanvas, vendor: Vendor) => void };
  draw: (canvas: PageCanvas, invoice: Invoice, roll: Dice) => void;
};

export const LETTER = { width: 612, height: 792 };
export const A4 = { width: 595, height: 842 };

/** A caption and its value. One with no value is not printed. */
export type Entry = [string, string | null | false | 0];
export const printed = (entries: Entry[]) => entries.filter((entry): entry is [string, string] => Boolean(entry[1]));

/** Writes cents the way `sample` writes 1234.5. */
export const moneyLike = (sample: string) => (cents: number) => writeNumber((cents / 100).toFixed(2), sample);

export function drawParty(
  canvas: PageCanvas,
  caption: string,
  party: Party,
  x: number,
  y: number,
  color = GREY,
): number {
  canvas.text(caption, x, y, { size: canvas.paper.size - 1.5, bold: true, color });
  canvas.text(party.name, x, y + 15, { bold: true });
  return canvas.lines([party.street, party.town], x, y + 28);
}

export function drawEntries(canvas: PageCanvas, entries: Entry[], left: number, right: number, top: number): number {
  let y = top;
  for (const [caption, value] of printed(entries)) {
    canvas.text(caption, left, y, { color: GREY });
    canvas.text(value, right, y, { align: "right" });
    y += 15;
  }
  return y;
}

type Column<Row> = {
  heading: string;
  /** Its left edge, or its right edge where it has no `width` to wrap in. */
  x: number;
  width?: number;
  cell: (item: Row, index: number) => string | null;
};

type Table<Row> = {
  left: number;
  right: number;
  columns: Column<Row>[];
  heading: Pen & { fill?: number };
  stripe?: number;
  ruled?: boolean;
  /** A small line under some rows that is no part of them. */
  note?: (item: Row) => string | false;
  /** The caption and amount that end a full page. */
  carry?: (cents: number) => Entry;
};

const TOP_OF_LATER_PAGES = 64;

/** Starts a page if `height` does not fit below `y`, and returns where to go on. */
export function makeRoom(canvas: PageCanvas, y: number, height: number): number {
  if (y + height < canvas.paper.height - 70) return y;
  canvas.addPage();
  return TOP_OF_LATER_PAGES;
}

function drawHeadings<Row>(canvas: PageCanvas, { left, right, columns, heading }: Table<Row>, y: number): number {
  if (heading.fill === undefined) canvas.rule(left, right, y + 20, heading.color ?? GREY, 1);
  else canvas.box(left, y, right - left, 21, heading.fill);
  for (const { heading: text, x, width } of columns)
    canvas.text(text, x, y + 14, { bold: true, ...heading, align: width ? "left" : "right" });
  return y + 21;
}

/** Draws the items over as many pages as they need, and returns the height at which they end. */
export function drawTable<Row extends { amount: number }>(
  canvas: PageCanvas,
  table: Table<Row>,
  items: Row[],
  top: number,
): number {
  const { left, right, columns, stripe, ruled } = table;
  let y = drawHeadings(canvas, table, makeRoom(canvas, top, 70));
  for (const [index, item] of items.entries()) {
    const cells = columns.map(({ cell, width }) => canvas.wrap(cell(item, index) ?? "", width ?? Infinity));
    const note = table.note?.(item);
    const height = (Math.max(...cells.map(({ length }) => length)) + (note ? 1 : 0)) * canvas.paper.size * 1.35 + 9;
    if (y + height > canvas.paper.height - 90) {
      const carried = table.carry?.(sumBy(items.slice(0, index), ({ amount }) => amount));
      if (carried) drawEntries(canvas, [carried], right - 170, right - 6, y + 16);
      y = drawHeadings(canvas, table, makeRoom(canvas, y, Infinity));
    }
    if (stripe && index % 2 === 1) canvas.box(left, y, right - left, height, stripe);
    for (const [at, { x, width }] of columns.entries()) {
      const below = canvas.lines(cells[at], x, y + 14, { align: width ? "left" : "right" });
      if (note && (width ?? 0) > 150) canvas.text(note, x, below, { size: canvas.paper.size - 2, color: GREY });
    }
    y += height;
    if (ruled) canvas.rule(left, right, y);
  }
  return y;
}

type TotalCaptions = Record<"subtotal" | "discount" | "delivery" | "tax" | "total" | "paid" | "balance", string>;

export function drawTotals(
  canvas: PageCanvas,
  invoice: Invoice,
  style: { captions: TotalCaptions; money: (cents: number) => string; right: number; color?: number },
  top: number,
): number {
  const { captions, money, right, color } = style;
  const { subtotal, discount, delivery, tax, total, paid } = invoice;
  const left = right - 190;
  const sums: Entry[] = [
    [captions.subtotal, money(subtotal)],
    [captions.discount, discount && money(-discount)],
    [captions.delivery, delivery && money(delivery)],
    [captions.tax, tax !== null && money(tax)],
  ];
  const y = drawEntries(canvas, sums, left, right, makeRoom(canvas, top + 24, 125));
  const pen = { bold: true, size: canvas.paper.size + 2, color };
  canvas.rule(left, right, y - 7, color, 1);
  canvas.text(captions.total, left, y + 9, pen);
  canvas.text(money(total), right, y + 9, { ...pen, align: "right" });
  const payment: Entry[] = [
    [captions.paid, paid && money(-paid)],
    [captions.balance, paid && money(total - paid)],
  ];
  return drawEntries(canvas, payment, left, right, y + 27);
}

export const ENGLISH_TOTALS: TotalCaptions = {
  subtotal: "Subtotal",
  discount: "Discount 5%",
  delivery: "Delivery",
  tax: "Sales tax",
  total: "Total",
  paid: "Deposit received",
  balance: "Balance due",
};
