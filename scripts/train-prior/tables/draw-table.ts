import { range, sum, sumBy } from "es-toolkit";
import { type Align, aligned, type Block, row, rule, space, stack, text, widthOfText } from "../generator/blocks";
import { FACTS, type Fact } from "../generator/catalogue";
import type { Sheet } from "../generator/sheet";
import { NUMBER_TYPES } from "../generator/values";
import type { Row } from "./rows";

const WORDS = ["product", "narrative", "phrase", "sentence", "company", "person", "job"];

/** Makes the function that sets one text in each column, with widths that fit all the lines given. */
function setter({ layout, style }: Sheet, columns: Fact[], headings: string[], lines: string[][]) {
  const { font } = style;
  const [isRuled, wrapsHeadings] = [layout.chance(0.25), layout.chance(0.5)];
  const gap = font.size * (layout.chance(0.25) ? layout.between(0.35, 0.7) : layout.between(0.7, 2));
  const widest = (texts: string[]) => Math.max(font.size, ...texts.map((each) => widthOfText(each, font))) + 0.1;
  const widths = columns.map(({ type }, at) => {
    const cells = lines.flatMap((cells) => cells[at].split("\n"));
    const width = widest([...cells, ...(wrapsHeadings ? headings[at].split(" ") : [headings[at]])]);
    return WORDS.includes(type) ? Math.min(width, 14 * font.size) : width;
  });
  // The first column of words takes most of the room that is left, or all share it.
  const spare = style.width * layout.pick([1, 1, 1, 0.7]) - sum(widths) - gap * (columns.length - 1);
  const wide = columns.findIndex(({ type }) => WORDS.includes(type));
  const own =
    wide < 0 ? 0 : spare < 0 ? Math.max(spare, 8 * font.size - widths[wide]) : spare * layout.pick([1, 0.7, 0.3]);
  for (const at of widths.keys()) widths[at] += Math.max(0, spare - own) / widths.length + (at === wide ? own : 0);
  const width = sum(widths) + gap * (columns.length - 1);
  const drop = layout.pick([0, 0, 0, 0, 0, 0, 0, 0.5, 0.5, 1]);

  const set = (cells: string[], aligns: Align[], air: number): Block => {
    const texts = cells.map((cell, at) => aligned(text(cell, font, widths[at], aligns[at]), widths[at], aligns[at]));
    const height = Math.max(...texts.map((each) => each.height));
    const block = row(
      texts.map((each) => stack([space((height - each.height) * drop, each.width), each])),
      gap,
    );
    const edges = isRuled ? [0, ...widths.map((_, at) => sum(widths.slice(0, at + 1)) + gap * (at + 1))] : [];
    const rules = edges.map((x) => ({ x0: x - gap / 2, x1: x - gap / 2, y0: -2, y1: height + air + 1 }));
    return { ...block, rules, height: height + air };
  };
  return { set, width, wide: Math.max(0, wide), isRuled };
}

/** Makes the function that draws a small table within a row, such as its deliveries. */
function detailsOf(sheet: Sheet, width: number): () => Block {
  const { layout, dice, style, make } = sheet;
  const facts = layout
    .shuffle([FACTS.lot, FACTS.firstDay, FACTS.lastDay, FACTS.quantity, FACTS.price])
    .slice(0, layout.whole(3, 4));
  const [indent, isHeaded] = [width * layout.between(0.05, 0.2), layout.chance(0.8)];
  const set = (cells: string[]) =>
    row([space(0, indent), ...cells.map((cell) => aligned(text(cell, style.font), width / 6))]);
  const values = () => set(facts.map(({ type }) => make.of(type).printed));
  return () => stack([...(isHeaded ? [set(facts.map(style.captionOf))] : []), ...range(dice.whole(1, 3)).map(values)]);
}

/** Columns that may be printed as one, and what stands between their values. */
const JOINED: Record<string, string[]> = {
  "firstDay lastDay": [" - "],
  "sku description": ["\n", "\n", " "],
  "quantity unit": [" "],
  "result measure": [" "],
};

/** The printed columns with their headings, and the text of each row in them. */
function printedOf({ layout, dice, style }: Sheet, facts: Fact[], rows: Row[]) {
  const isForeign = layout.chance(0.08);
  const columns = [...facts];
  const headings = facts.map((fact) => (isForeign ? style.country.faker.lorem.word() : style.captionOf(fact)));
  if (facts[0].id === "label" && facts.length > 2 && layout.chance(0.4)) headings[0] = "";
  const nil = layout.pick(["", "", "", "-"]);
  const isDatedOnce = facts[0].id === "day" && layout.chance(0.25);
  const lines = rows.map(({ cells }, at) => {
    const isSameDay = isDatedOnce && at > 0 && dice.chance(0.5);
    if (isSameDay) cells.day = rows[at - 1].cells.day;
    return facts.map(({ id }) => (id === "day" && isSameDay ? "" : (cells[id]?.printed ?? nil)));
  });
  for (let at = facts.length - 1; at > 0; at--) {
    const joints = JOINED[`${facts[at - 1].id} ${facts[at].id}`];
    if (!joints || columns.length < 3 || !layout.chance(0.35)) continue;
    const [joint, kept] = [layout.pick(joints), facts[at].id === "description" ? at : at - 1];
    const own = facts[at].id === "lastDay" ? style.captionOf(FACTS.period) : headings[kept];
    headings.splice(at - 1, 2, layout.chance(0.3) ? `${headings[at - 1]} / ${headings[at]}` : own);
    columns.splice(at - 1, 2, facts[kept]);
    for (const line of lines) line.splice(at - 1, 2, [line[at - 1], line[at]].filter(Boolean).join(joint));
  }
  return { columns, headings, lines };
}

/** A table on a page, with any of the things that stand among rows. */
export function drawTable(sheet: Sheet, facts: Fact[], rows: Row[], title: string): Block[] {
  const { layout, dice, style, make } = sheet;
  const { font } = style;
  const { columns, headings, lines } = printedOf(sheet, facts, rows);
  const { set, width, wide, isRuled } = setter(sheet, columns, headings, lines);
  const [figures, short] = [
    layout.pick<Align>(["right", "right", "right", "centre", "left"]),
    layout.pick<Align>(["left", "left", "centre"]),
  ];
  const aligns = columns.map(
    ({ type }, at): Align => (NUMBER_TYPES.includes(type) ? figures : at === wide ? "left" : short),
  );
  const over = layout.pick([undefined, undefined, undefined, "centre", "centre", "left"] as const);
  const air = font.size * layout.pick([0, 0, 0.4, 1]);
  const [rulesRows, hasGroups, hasNotes] = [
    layout.chance(isRuled ? 0.8 : 0.25),
    layout.chance(0.2),
    layout.chance(0.12),
  ];
  const ruled = (block: Block, isSo: boolean) => (isSo ? stack([block, rule(width)]) : block);
  const isHeaded = layout.chance(columns.length < 3 ? 0.5 : 0.95);
  const head = isHeaded
    ? [
        ruled(
          set(
            headings,
            aligns.map((align) => over ?? align),
            air,
          ),
          isRuled || layout.chance(0.6),
        ),
      ]
    : [];
  const summed = columns.findLastIndex(({ id }) => ["amount", "thisYear", "balance", "lineTax"].includes(id));
  const isDated = columns[0].id === "day" && columns[summed]?.id === "balance" && layout.chance(0.6);
  const sumLine = (caption: string, some: Row[]) => {
    const cells = columns.map(({ type }, at) => {
      const total = sumBy(some, ({ cells }) => Number(cells[columns[at].id]?.meaning ?? 0));
      const isSummed = at === summed || (at > summed && type === "money");
      if (isDated && at === 0) return some[0].cells.day?.printed ?? "";
      return at === wide ? caption : isSummed ? make.decimal(total).printed : "";
    });
    return summed < 0 ? [] : [set(cells, aligns, air)];
  };

  const blocks = [
    ...(title ? [text(title, font), space(font.size * layout.between(0.1, 1))] : []),
    ...(isRuled ? [rule(width)] : []),
    ...head,
  ];
  if (isDated || (columns[summed]?.id === "balance" && layout.chance(0.5)))
    blocks.push(...sumLine(style.captionOf(FACTS.opening), rows.slice(0, 1)));
  const [cutAt, sumsGroups] = [dice.chance(0.15) ? dice.whole(1, rows.length) : -1, layout.chance(0.4)];
  const details = layout.chance(0.1) && columns.length > 3 ? detailsOf(sheet, width) : undefined;
  let from = 0;
  for (const at of rows.keys()) {
    if (at === cutAt)
      blocks.push(
        space(3 * font.size),
        text(`${make.of("company").printed}   ${make.of("issued").printed}   1/2`, font),
        space(3 * font.size),
        ...(layout.chance(0.7) ? head : []),
      );
    if (hasGroups && (at === 0 || dice.chance(0.3))) {
      if (at > 0 && sumsGroups) blocks.push(...sumLine(style.captionOf(FACTS.subtotal), rows.slice(from, at)));
      from = at;
      blocks.push(
        space(air + font.size * layout.pick([0.2, 0.6, 1.2])),
        text(make.of("phrase").printed, font),
        space(air),
      );
    }
    const note = hasNotes && dice.chance(0.5) ? `${style.captionOf(FACTS.lot)}: ${make.of("code").printed}` : "";
    const noted = columns.map((_, column) => (column === wide ? note : ""));
    blocks.push(
      ruled(
        note ? stack([set(lines[at], aligns, 0), set(noted, aligns, air)]) : set(lines[at], aligns, air),
        rulesRows,
      ),
    );
    if (details) blocks.push(details());
  }
  if (isDated) blocks.push(...sumLine(style.captionOf(FACTS.closing), rows.slice(-1)));
  else if (layout.chance(0.4))
    blocks.push(...sumLine(`${style.captionOf(FACTS.total)}${layout.chance(0.3) ? ` ${title}` : ""}`, rows));
  return blocks;
}
