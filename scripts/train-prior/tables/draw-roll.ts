import { sum, sumBy } from "es-toolkit";
import { aligned, type Block, row, space, text } from "../generator/blocks";
import { FACTS, type Fact } from "../generator/catalogue";
import type { Sheet } from "../generator/sheet";
import type { Row } from "./rows";

/** The items of a till roll, on one line or two, with marks of tax and remarks that are no items. */
export function drawRoll({ layout, dice, style, make }: Sheet, columns: Fact[], rows: Row[]): Block[] {
  const { font, width } = style;
  const has = (id: string) => columns.some((column) => column.id === id);
  const way = has("price")
    ? layout.pick(["one line", "figures below", "figures below", "name below", "times below", "times above"])
    : "one line";
  const [marks, gap] = [
    layout.pick([[""], [""], [""], ["A", "B"], ["T", "N", "F"], ["*", ""], ["SR", "ZRL"]]),
    layout.between(0.5, 1.6),
  ];
  const [times, hasRemarks, isSpaced] = [layout.pick(["x", "@", "X", ""]), layout.chance(0.3), layout.chance(0.3)];
  const line = (cells: [id: string, printed: string][], mark = "") => {
    const widths = cells.map(
      ([id]) => font.size * ({ quantity: isSpaced ? 2 : 1, sku: 6.5, price: 4, amount: 4.5 }[id] ?? 0),
    );
    const room = Math.max(6 * font.size, width - sum(widths) - font.size * (gap * cells.length + 1.5));
    const set = cells.map(([id, printed], at) =>
      aligned(
        text(printed, font, id === "description" ? room : Infinity),
        widths[at] || room,
        /price|amount/.test(id) ? "right" : "left",
      ),
    );
    return row([...set, text(mark, font)], gap * font.size);
  };
  const suffix = way === "one line" && columns[0].id === "quantity" ? layout.pick(["", "", "", " x"]) : "";
  const head = layout.chance(way === "one line" ? 0.3 : 0.6)
    ? [line(columns.map((fact) => [fact.id, style.captionOf(fact)]))]
    : [];
  const items = rows.flatMap(({ cells }) => {
    const only = (...ids: string[]) =>
      columns.flatMap(({ id }): [string, string][] =>
        ids.includes(id) ? [[id, cells[id] ? cells[id].printed + (id === "quantity" ? suffix : "") : ""]] : [],
      );
    const mark = dice.pick(marks);
    const remarks =
      hasRemarks && dice.chance(0.4) ? [row([space(0, font.size * 3), text(make.of("phrase").printed, font)])] : [];
    if (way === "one line") return [line(only(...columns.map(({ id }) => id)), mark), ...remarks];
    const sum = [cells.quantity?.printed, cells.quantity && times, cells.price?.printed].filter(Boolean).join(" ");
    if (way === "figures below") {
      const name = text([cells.sku?.printed, cells.description?.printed].filter(Boolean).join(" "), font, width);
      return [name, line([["figures", sum], ...only("amount")], mark)];
    }
    if (way === "name below")
      return [
        line(only("sku", "quantity", "price", "amount"), mark),
        text(cells.description?.printed ?? "", font, width),
      ];
    const own = line(only("sku", "description", "amount"), mark);
    if (cells.quantity?.meaning === 1 || !cells.quantity) {
      cells.quantity = cells.price = undefined;
      return [own, ...remarks];
    }
    const figures = row([space(0, font.size * 2), text(sum, font)]);
    return way === "times below" ? [own, figures] : [figures, own];
  });
  const count = `${rows.length} ${style.captionOf(FACTS.itemCount)}`;
  const total = make.decimal(sumBy(rows, ({ amount }) => amount)).printed;
  const counted = line([
    ["description", count],
    ["amount", total],
  ]);
  return [...head, ...items, ...(layout.chance(0.1) ? [counted] : [])];
}
