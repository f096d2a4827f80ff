import { uniqBy } from "es-toolkit";
import { middleY } from "@/lib/documents/geometry";
import { regionsOf } from "@/lib/documents/layout/regions";
import type { Box, Page, Word } from "@/lib/documents/page";
import { type Concept, conceptsIn } from "@/lib/learning/lexicon/lexicon";
import { readDate } from "@/lib/values/dates";
import { inferKind } from "@/lib/values/infer-kind";
import type { ValueKind } from "@/lib/values/kinds/kinds";
import { readNumber } from "@/lib/values/numbers";
import { nameFrom } from "./proposal";

type Column = { name: string; heading: string; kind: ValueKind; example: string };
export type SeenTable = { name: string; columns: Column[]; sums: Column[]; page: Page; box: Box };

/** One name for a column that each layout and language heads in its own way, by all that the heading may mean. */
const USUAL_COLUMNS: [name: string, needs: Concept[], allows: Concept[]][] = [
  ["description", ["description", "item", "service"], ["name", "transaction", "job"]],
  ["quantity", ["quantity"], ["item", "unit"]],
  ["unit_price", ["price"], ["unit", "item", "net"]],
  ["amount", ["amount", "total"], ["price", "item", "net"]],
  ["date", ["date"], ["transaction"]],
  ["balance", ["balance"], []],
];

function columnName(heading: string): string {
  const concepts = conceptsIn(heading).filter((concept) => concept !== "currency");
  const usual = USUAL_COLUMNS.find(
    ([, needs, allows]) =>
      concepts.some((each) => needs.includes(each)) && concepts.every((each) => [...needs, ...allows].includes(each)),
  );
  return usual?.[0] ?? nameFrom(heading);
}

/** Whether a heading is one that only an item has, and not a whole document. */
export const isItemColumn = (heading: string): boolean =>
  ["description", "quantity", "unit_price"].includes(columnName(heading));

/** Whether it is a table of goods or payments, and not just any. */
export const isUsualTable = (name: string): boolean => !name.endsWith("_table");

const SUMS: Concept[] = ["total", "net", "gross", "tax", "due", "balance", "discount", "shipping", "change", "cash"];
export const isSum = (concepts: Concept[]): boolean => concepts.some((concept) => SUMS.includes(concept));

const isFigure = (cell: string) => /\d/.test(cell) && !!(readNumber(cell.replace("%", "")) ?? readDate(cell));

function isHeading(row: string[]): boolean {
  const filled = row.filter(Boolean);
  const isWording = (cell: string) => cell.length <= 40 && !isFigure(cell) && !/:|\d{3}/.test(cell);
  return filled.length >= Math.max(2, 0.6 * row.length) && filled.every(isWording);
}

function tableName(columns: Column[]): string {
  const has = (...names: string[]) => columns.some(({ name }) => names.includes(name));
  const isAccount = columns.some(({ heading }) => conceptsIn(heading).some((c) => c === "debit" || c === "credit"));
  if (has("date") && (has("balance") || isAccount)) return "transactions";
  return has("description") && has("amount", "unit_price", "quantity") ? "line_items" : `${columns[0].name}_table`;
}

/** The figures in a table's last row of totals, each under its heading. */
function sumsOf(cells: string[][]): Column[] {
  const headings = cells.slice(0, 4).find(isHeading) ?? [];
  const row = cells.findLast((each) => conceptsIn(each.find(Boolean) ?? "").includes("total")) ?? [];
  return row.flatMap((cell, at) => {
    const [heading, number] = [headings[at], readNumber(cell)];
    if (!heading || !number) return [];
    return [{ name: `total_${nameFrom(heading)}`, heading, kind: inferKind([cell]), example: number.digits }];
  });
}

/** In a form's grid of boxes, captions come again under the figures. In a table, a column of figures has little else. */
function isGridOfBoxes(rows: string[][]): boolean {
  const isWords = (cell = "") => /\p{L}{3}.*\p{L}{3}/u.test(cell) && !isFigure(cell);
  const captionRows = rows.filter(
    (row, at) =>
      at > 0 && row.filter((cell, column) => isWords(cell) && isFigure(rows[at - 1][column] ?? "")).length > 1,
  );
  return captionRows.length > 0 && captionRows.length >= rows.length / 4;
}

function columnsOf(cells: string[][]): Column[] {
  const top = cells.slice(0, 4).findIndex(isHeading);
  if (top < 0) return [];
  const rows = cells.slice(top + 1).filter((row) => row.filter(Boolean).length > row.length / 2);
  const columns = cells[top].flatMap((heading, at): Column[] => {
    const values = rows.map((row) => row[at]).filter(Boolean);
    const name = columnName(heading);
    if (!name || values.length === 0) return [];
    const kind = values.every((value) => /^[\d.,]+ ?%$/.test(value)) ? "percent" : inferKind(values);
    return [{ name, heading, kind, example: values[0] }];
  });
  const known = columns.filter(({ heading }) => conceptsIn(heading).length > 0).length;
  const hasFigures = columns.some(({ kind }) => kind !== "text");
  // One row under its headings is a row of captions and values, unless it lists goods.
  const isList = rows.length > 1 || (columns.length > 1 && tableName(columns) === "line_items");
  const isClear = hasFigures ? known > 0 || columns.length > 2 : known > 2 && rows.length > 2;
  return isList && isClear && !isGridOfBoxes(rows) ? uniqBy(columns, ({ name }) => name) : [];
}

/** The page model may take the lines just over a table into it, so its box is made to begin at its headings. */
function fromHeadings(page: Page, box: Box, columns: Column[]): Box {
  const headings = columns.map(({ heading }) => heading.split(/\s/)[0]);
  const isHeadings = (words: Word[]) =>
    middleY(words[0]) > box.y0 &&
    headings.filter((each) => words.some(({ text }) => text === each)).length > headings.length / 2;
  const line = page.lines.find(isHeadings);
  return line && line[0].y0 < box.y1 ? { ...box, y0: line[0].y0 } : box;
}

/** The page model's tables that have headings over rows of like values. Captions beside values are no such table. */
export const tablesOn = (page: Page): SeenTable[] =>
  regionsOf(page).flatMap(({ cells, box }) => {
    const columns = cells ? columnsOf(cells) : [];
    if (columns.length < 2) return [];
    return [
      { name: tableName(columns), columns, sums: sumsOf(cells ?? []), page, box: fromHeadings(page, box, columns) },
    ];
  });
