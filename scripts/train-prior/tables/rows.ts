import { range, round } from "es-toolkit";
import { FACTS, type Fact } from "../generator/catalogue";
import type { Sheet } from "../generator/sheet";
import type { Value } from "../generator/values";

/** What is printed in a row, by the id of each column. */
export type Row = { cells: Record<string, Value | undefined>; amount: number };

const CHARGES = ["tax", "shipping", "service", "discount"];
const SIZES = ["1KG", "500ML", "2L", "12CT", "XL", "#4", "A4", "10 x 20 cm", "(2 pack)", "3.2 OZ", "M8", "2024", "15%"];

/** Rows whose figures add up and multiply out, with a few cells left empty. */
export function drawRows({ kind, layout, dice, make, style }: Sheet, columns: Fact[]): Row[] {
  const has = (id: string) => columns.some((column) => column.id === id);
  const isWhole = layout.chance(0.1);
  const whole = (size: number) => ({
    printed: make.decimal(Math.round(size)).printed.slice(0, -3),
    meaning: Math.round(size),
  });
  const money = isWhole ? whole : layout.chance(0.35) ? make.money : make.decimal;
  const counted = layout.chance(kind.roll ? 0.05 : 0.25) ? make.decimal : make.count;
  const rated = (rate: number) => (isSigned ? make.count(rate, "%") : counted(rate));
  const [isSigned, isSigning, isWordy] = [layout.chance(0.7), layout.chance(0.6), !kind.roll && layout.chance(0.35)];
  const gappy = columns.filter(({ type }, at) => at > 1 && layout.chance(type === "money" ? 0.1 : 0.2));
  const isTerse = kind.roll && layout.chance(0.6);
  const [hasUnits, unit] = [layout.chance(0.4), layout.pick(["KGS", "kg", "CBM", "lbs"])];
  const withUnit = (value: Value): Value => ({ ...value, printed: `${value.printed} ${unit}` });
  let balance = make.size(4) + 500;

  function product(): Value {
    const name = make.of("product").printed;
    const short = name.replace(/\S+/g, (word) => (dice.chance(0.4) ? word.replace(/\B[aeiou]/gi, "") : word));
    const sized = `${dice.chance(0.06) ? `${dice.pick(SIZES)} ` : ""}${isTerse ? short.toUpperCase().slice(0, 20) : name}${dice.chance(0.25) ? ` ${dice.pick(SIZES)}` : ""}`;
    return {
      printed:
        isWordy && dice.chance(0.6)
          ? `${sized}${dice.pick([", ", " - ", "\n", "\n"])}${make.of(dice.pick(["sentence", "sentence", "phrase"])).printed}`
          : sized,
    };
  }
  const other = ({ id, type }: Fact): Value => {
    // Among charges, a row may be called what a line of totals is.
    if (id === "label" && dice.chance(0.12)) return { printed: style.captionOf(FACTS[dice.pick(CHARGES)]) };
    if (type === "weight" && hasUnits) return withUnit(make.decimal(make.size(4)));
    if (id === "result" && dice.chance(0.12)) return { printed: dice.pick(["Negative", "Positive", "<0.5", "n.d."]) };
    if (type === "limits") return { printed: dice.fill(dice.pick(["#.# - ##.#", "##-###", "< ##", "#.#-#.#"])) };
    if (type === "narrative" && isWordy && dice.chance(0.6))
      return {
        printed: `${make.of(type).printed}\n${dice.pick([`Ref ${make.of("code").printed}`, make.of("either").printed])}`,
      };
    return type === "product" ? product() : make.of(type);
  };

  return range(dice.whole(1, dice.pick([3, 6, 12]))).map((at) => {
    const quantity =
      has("quantity") || has("hours") ? dice.pick([1, 1, kind.roll ? 1 : 2, dice.whole(1, kind.roll ? 4 : 90)]) : 1;
    const price = isWhole ? Math.round(make.size(4)) : make.size(kind.roll ? 1.5 : 3.3);
    const [discount, rate] = [has("lineDiscount") ? dice.pick([0, 5, 10]) : 0, dice.pick([7, 19, 20, 20])];
    const amount = round(quantity * price * (1 - discount / 100), 2);
    const side = dice.chance(0.35) ? "credit" : "debit";
    const change = side === "credit" ? amount : -amount;
    balance = round(balance + change, 2);
    // A financial statement prints its currency on the first row alone.
    const figure = (size: number) =>
      at > 0 ? money(size) : { printed: `$ ${whole(size).printed}`, meaning: Math.round(size) };
    const known: Row["cells"] = {
      position: make.count(at + 1),
      quantity: hasUnits && !has("unit") && !kind.roll ? withUnit(counted(quantity)) : counted(quantity),
      hours: make.decimal(quantity),
      price: money(price),
      amount: money(amount),
      taxBase: money(amount),
      lineDiscount: discount > 0 ? rated(discount) : undefined,
      lineRate: rated(rate),
      lineTax: money((amount * rate) / 100),
      lineGross: money(amount * (1 + rate / 100)),
      toDate: money(amount * dice.whole(2, 11)),
      thisYear: figure(amount),
      lastYear: figure(amount * dice.between(0.6, 1.3)),
      movement: money(isSigning ? change : amount),
      balance: money(balance),
      debit: undefined,
      credit: undefined,
      [side]: money(amount),
    };
    const cells = columns.map((fact) => [
      fact.id,
      gappy.includes(fact) && dice.chance(0.4) ? undefined : fact.id in known ? known[fact.id] : other(fact),
    ]);
    return { cells: Object.fromEntries(cells), amount };
  });
}
