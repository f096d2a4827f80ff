import { range, round, sum, sumBy } from "es-toolkit";
import { aligned, type Block, row, rule, stack, text, widthOfText } from "./blocks";
import { type Fact, type Kind, type Mention, mentionsIn } from "./catalogue";
import type { Sheet } from "./sheet";
import { NUMBER_TYPES, type Value } from "./values";

const COLUMNS = {
  items: "position? sku? description quantity unit? price amount",
  goods: "position? sku description quantity unit? weight?",
  charges: "day? label amount",
  transactions: "day narrative reference? debit credit balance?",
  results: "label result measure? status?",
};

export const columnsOf = ({ table }: Kind): Mention[] => mentionsIn(table && COLUMNS[table]);

/** `rows` hold what is printed, by the id of each column. There is a block for the headings and one for each row. */
export type Table = {
  rows: Record<string, Value | undefined>[];
  blocks: Block[];
  sum: number;
  opening: number;
  credits: number;
  debits: number;
};

function drawRows(sheet: Sheet, columns: Fact[], rows: Table["rows"]): Block[] {
  const { layout, style, kind } = sheet;
  const { font, width } = style;
  const [gap, air] = [font.size * layout.between(1, 2), font.size * (kind.roll ? 0 : layout.pick([0, 0.4, 1]))];
  const [isRuled, isHeaded] = [!kind.roll && layout.chance(0.4), layout.chance(kind.roll ? 0.4 : 0.97)];
  const lines = [
    ...(isHeaded ? [columns.map(style.captionOf)] : []),
    ...rows.map((cells) => columns.map(({ id }) => cells[id]?.printed ?? "")),
  ];
  const widths = columns.map((_, at) => Math.max(0, ...lines.map((cells) => widthOfText(cells[at], font))) + 0.1);
  // The column of words takes the room that is left, and wraps.
  const wide = columns.findIndex(({ type }) => ["product", "narrative", "phrase"].includes(type));
  widths[wide] = Math.max(7 * font.size, width - (sum(widths) - widths[wide]) - gap * (columns.length - 1));
  return lines.map((cells, line) => {
    const drawn = cells.map((cell, at) =>
      aligned(text(cell, font, widths[at]), widths[at], NUMBER_TYPES.includes(columns[at].type) ? "right" : "left"),
    );
    const block = stack([row(drawn, gap), ...(isRuled || (line === 0 && isHeaded && !kind.roll) ? [rule(width)] : [])]);
    return { ...block, height: block.height + air };
  });
}

export function tableOf(sheet: Sheet): Table {
  const { kind, layout, dice, make } = sheet;
  const columns = columnsOf(kind)
    .filter(({ fact, isOptional }) => {
      const isSpare = kind.roll && ["quantity", "price"].includes(fact.id);
      return isSpare ? layout.chance(0.55) : !isOptional || layout.chance(kind.roll ? 0.08 : 0.4);
    })
    .map(({ fact }) => fact);
  const money = layout.chance(0.4) ? make.money : make.decimal;
  const opening = make.size(4) + 500;
  let balance = opening;
  const entries = range(kind.table ? dice.whole(1, dice.pick([3, 6, 10])) : 0).map((at) => {
    const quantity = columns.some(({ id }) => id === "quantity")
      ? dice.pick([1, 1, 2, dice.whole(1, kind.roll ? 4 : 40)])
      : 1;
    const price = make.size(kind.roll ? 1.5 : 3);
    const amount = round(quantity * price, 2);
    const side = dice.chance(0.35) ? "credit" : "debit";
    balance = round(balance + (side === "credit" ? amount : -amount), 2);
    const known: Table["rows"][number] = {
      position: make.count(at + 1),
      quantity: make.count(quantity),
      price: money(price),
      amount: money(amount),
      balance: money(balance),
      debit: undefined,
      credit: undefined,
      [side]: money(amount),
    };
    const cells = Object.fromEntries(columns.map(({ id, type }) => [id, id in known ? known[id] : make.of(type)]));
    return { cells, amount, side };
  });
  const total = (side?: string) =>
    round(
      sumBy(entries, (entry) => (!side || entry.side === side ? entry.amount : 0)),
      2,
    );
  const rows = entries.map(({ cells }) => cells);
  const blocks = kind.table ? drawRows(sheet, columns, rows) : [];
  return { rows, blocks, sum: total(), opening, credits: total("credit"), debits: total("debit") };
}
