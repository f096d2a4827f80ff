import { round } from "es-toolkit";
import { type Block, space } from "./blocks";
import { FACTS } from "./catalogue";
import { pairsBlock } from "./pairs";
import { type Pair, pairOf, type Sheet, state } from "./sheet";
import type { Table } from "./table";

/** Every fact that each sort of totals can state. */
export const TOTALS = {
  sale: "subtotal tax total total taxRate discount shipping paid owed",
  till: "subtotal tax total total taxRate discount service tip cash change itemCount",
  account: "opening closing credits debits",
  pay: "grossPay deductions netPay",
};

function saleTotals(sheet: Sheet, { sum, rows }: Table, amount: (id: string, size: number) => Pair): Pair[] {
  const { layout, dice, make, kind, style } = sheet;
  const isTill = kind.totals === "till";
  const pairs: Pair[] = [];
  let total = sum;
  const add = (id: string, size: number) => {
    total = round(total + round(size, 2), 2);
    pairs.push(amount(id, Math.abs(size)));
  };
  const taxing = layout.pick(["added", "added", "added", "added", isTill ? "included" : "added", "none"]);
  const rate = dice.chance(0.08) ? 0 : dice.pick([5, 6, 7, 8, 10, 19, 20, 21]);
  const withRate = (pair: Pair): Pair => {
    if (!layout.chance(0.5)) return pair;
    const printed = state(sheet, "taxRate", () =>
      layout.chance(0.7) ? make.count(rate, "%") : { printed: `${make.decimal(rate).printed}%`, meaning: rate },
    );
    const after = [printed, printed, `(${printed})`, `@ ${printed}`].map((each) => `${pair.caption} ${each}`);
    return { ...pair, caption: layout.pick([...after, `${printed} ${pair.caption}`]) };
  };
  if (isTill && layout.chance(0.25))
    pairs.push(pairOf(sheet, FACTS.itemCount, layout.pick([make.count, make.count, make.decimal])(rows.length)));
  if (layout.chance(taxing === "added" ? 0.92 : 0.3)) pairs.push(amount("subtotal", sum));
  if (layout.chance(0.2)) add("discount", -sum * dice.pick([0, 0.05, 0.1]));
  if (layout.chance(0.2)) add(isTill ? "service" : "shipping", isTill ? sum / 10 : make.size(1.5));
  if (sheet.stated.has("service") && layout.chance(0.6))
    pairs[pairs.length - 1].caption = layout
      .pick(["10% {}", "{} (10%)"])
      .replace("{}", pairs[pairs.length - 1].caption);
  if (taxing === "added") {
    add("tax", (total * rate) / 100);
    pairs.push(withRate(pairs.pop() as Pair));
  }
  if (isTill && layout.chance(0.1)) add("tip", make.size(1));
  if (isTill && layout.chance(0.15)) add("rounding", round(total, 1) - total);
  pairs.push(amount("total", total));

  if (isTill && dice.chance(0.55)) {
    const note = dice.pick([0.01, 5, 10, 50]);
    const cash = Math.ceil(total / note) * note;
    pairs.push(amount("cash", cash), amount("change", cash - total));
  } else if (isTill) pairs.push(amount("charged", total));
  else if (layout.chance(0.2)) {
    const paid = round(total * dice.pick([0, 0.3, 0.5, 1]), 2);
    // A layout that also prints what is owed does not call its total that.
    pairs[pairs.length - 1].caption = (FACTS.total.captions[style.language] ?? FACTS.total.captions.en)[0];
    pairs.push(amount("paid", paid), amount("owed", total - paid));
  } else amount("owed", total);
  if (isTill)
    state(sheet, "method", () => ({ printed: pairs[pairs.length - (sheet.stated.has("cash") ? 2 : 1)].caption }));
  if (taxing === "included") pairs.push(withRate(amount("tax", total - total / (1 + rate / 100))));
  return pairs;
}

/** The amounts that sum a table up. */
export function totalsOf(sheet: Sheet, table: Table): Pair[] {
  const { kind, make, layout, dice } = sheet;
  const amount = (id: string, size: number) => pairOf(sheet, FACTS[id], make.money(round(size, 2)));
  if (kind.totals === "account") {
    const { opening, credits, debits } = table;
    const moves = layout.chance(0.7) ? [amount("credits", credits), amount("debits", debits)] : [];
    return [amount("opening", opening), ...moves, amount("closing", opening + credits - debits)];
  }
  if (kind.totals === "pay") {
    const deductions = round(table.sum * dice.between(0.1, 0.4), 2);
    return [amount("grossPay", table.sum), amount("deductions", deductions), amount("netPay", table.sum - deductions)];
  }
  return kind.totals ? saleTotals(sheet, table, amount) : [];
}

/** Some layouts state the tax again, in a small table with the amount that it is charged on. */
export function taxSummary(sheet: Sheet, width: number): Block {
  const [total, tax] = ["total", "tax"].map((id) => sheet.stated.get(id)?.meaning);
  if (!sheet.layout.chance(0.25) || typeof total !== "number" || typeof tax !== "number") return space(0);
  const pairs = Object.entries({ amount: total - tax, tax }).map(([id, size]) => ({
    caption: sheet.style.captionOf(FACTS[id]),
    printed: sheet.make.decimal(size).printed,
  }));
  return pairsBlock(sheet, pairs, width, "across");
}
