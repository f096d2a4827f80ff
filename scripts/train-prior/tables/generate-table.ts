import { camelCase, range, snakeCase, sumBy, uniq, uniqBy } from "es-toolkit";
import type { Page } from "@/lib/documents/page";
import type { ListField, ValueField } from "@/lib/schema/schema";
import type { JsonObject } from "@/lib/values/json";
import { titleCase } from "@/lib/values/text";
import { space } from "../generator/blocks";
import { FACTS, type Fact, KINDS } from "../generator/catalogue";
import { compose } from "../generator/compose";
import { Dice } from "../generator/dice";
import { madeUpFacts } from "../generator/made-up";
import { print } from "../generator/print";
import type { Sheet } from "../generator/sheet";
import { styleOf } from "../generator/style";
import { DATE_TYPES, NUMBER_TYPES, valueMaker } from "../generator/values";
import { drawRoll } from "./draw-roll";
import { drawTable } from "./draw-table";
import { drawRows } from "./rows";
import { drawSort, type Sort } from "./sorts";

/** Some of a table's columns, printed or not, as someone might name, order and describe them. */
function drawList(dice: Dice, name: string, facts: Fact[], { style }: Sheet): ListField {
  const cased = dice.pick([snakeCase, snakeCase, camelCase]);
  const [isDescribed, isTyped, quotes] = [dice.chance(0.7), dice.chance(0.7), dice.chance(0.15)];
  const fields = (dice.chance(0.25) ? dice.shuffle(facts) : facts).map((fact): ValueField => {
    const isPrice = fact.id === "amount" && !facts.includes(FACTS.price) && dice.chance(0.5);
    const about = dice.pick(fact.descriptions).replace(/\{\w*\}/, "row");
    const description = quotes && dice.chance(0.6) ? `${about} (${style.captionOf(fact)})` : about;
    const named = {
      id: fact.id,
      name: cased(dice.pick(isPrice ? ["price", "cost", "item_price"] : fact.names)),
      ...(isDescribed && { description }),
    };
    if (isTyped && DATE_TYPES.includes(fact.type)) return { ...named, kind: "date", format: "date" };
    return isTyped && NUMBER_TYPES.includes(fact.type)
      ? { ...named, kind: "number", type: "number" }
      : { ...named, kind: "text" };
  });
  const item = { id: "item", name: "item", kind: "group" as const, fields: uniqBy(fields, (field) => field.name) };
  return {
    id: "rows",
    name: cased(name),
    kind: "list",
    item,
    ...(isDescribed && { description: `The ${name} listed` }),
  };
}

type GeneratedTable = { field: ListField; pages: Page[]; rows: JsonObject[] };

/**
 * A document with one to three tables, a schema's list for one of them, and that table's true rows. The documents of one
 * `number` share the list's columns, and each has a layout of its own.
 */
export function generateTable(number: number, { heldOut = false, document = 0 } = {}): GeneratedTable {
  const seed = 100 * (heldOut ? -1 - number : number);
  const [project, layout, dice] = [0, 2 * document + 1, 2 * document + 2].map((offset) => new Dice(seed + offset));
  const isRoll = project.chance(0.28);
  const kind = layout.pick(KINDS.filter((each) => each.table && !!each.heldOut === heldOut && !!each.roll === isRoll));
  const style = styleOf(kind, layout);
  style.country.faker.seed(dice.seed());
  const sheet: Sheet = { kind, style, layout, dice, make: valueMaker(style, dice), stated: new Map() };

  const first = drawSort(project, { isRoll, heldOut });
  const listName = project.pick(first.names);
  const others = range(isRoll ? 0 : layout.pick([0, 0, 1, 2])).map(() =>
    layout.chance(0.25) ? first : drawSort(layout),
  );
  const named = uniqBy(
    [first, ...others].map((sort, at) => ({ sort, name: at === 0 ? listName : layout.pick(sort.names) })),
    ({ name }) => name,
  );
  // Tables of one sort differ only by their titles, and only English ones have titles here.
  const shown = named.filter(
    ({ sort }, at) =>
      at === 0 || sort !== first || (style.language === "en" && !/items|trans/.test(first.names.join())),
  );
  const isTitled = (sort: Sort) =>
    style.language === "en" && (shown.filter((each) => each.sort === sort).length > 1 || layout.chance(0.4));
  const tables = shown.map(({ sort, name }) => {
    const columns = sort.columns.flatMap(({ fact, isOptional }, at) =>
      (at < 2 && sort.columns.length < 4 && !isRoll) || !isOptional || layout.chance(0.55) ? fact : [],
    );
    if (columns.length < 2) columns.push(FACTS.amount);
    // A printed table often has columns that nobody asks for.
    for (const { fact } of madeUpFacts(layout, !isRoll && layout.chance(0.2) ? layout.whole(1, 3) : 0))
      columns.splice(layout.whole(1, columns.length), 0, fact);
    const rows = drawRows(sheet, columns);
    const title = isTitled(sort) ? titleCase(name) : "";
    const draw = isRoll ? drawRoll : drawTable;
    return { columns, rows, blocks: draw(sheet, columns, rows, title) };
  });
  const [{ columns, rows }] = tables;
  // A summary of one row repeats some of the table's headings.
  if (!isRoll && layout.chance(0.15)) {
    const some = [
      ...columns.filter(({ type }) => /money|count|earlier|later/.test(type)).slice(-3),
      FACTS.lineTax,
      FACTS.lineGross,
    ];
    tables.push({
      columns: some,
      rows: [],
      blocks: drawTable(sheet, uniq(some), drawRows(sheet, some).slice(0, 1), ""),
    });
  }
  const blocks = layout
    .shuffle(tables)
    .flatMap((table, at) => [space(at && style.font.size * layout.between(1, 3)), ...table.blocks]);
  const sum = sumBy(rows, ({ amount }) => amount);
  const table = { rows: rows.map(({ cells }) => cells), blocks, sum, opening: 500, credits: sum / 3, debits: sum / 2 };
  const pages = print(sheet, compose(sheet, table, []));

  const asked = first.columns.filter(({ isOptional }) => project.chance(isOptional ? 0.6 : 0.93));
  const facts = (asked.length < 2 ? first.columns : asked).map(({ fact }) => fact);
  const field = drawList(project, listName, facts, sheet);
  const fields = field.item.kind === "group" ? field.item.fields : [];
  const labelOf = ({ printed = "", meaning }: { printed?: string; meaning?: string | number } = {}, isText = false) =>
    (isText ? undefined : meaning) ?? (printed.replaceAll("\n", " ") || null);
  return {
    field,
    pages,
    rows: rows.map(({ cells }) =>
      Object.fromEntries(fields.map(({ id, name, kind }) => [name, labelOf(cells[id], kind === "text")])),
    ),
  };
}
