import { range } from "es-toolkit";
import { boxAround, middleX, overlapX, type Span, widthOf } from "@/lib/documents/geometry";
import type { Box } from "@/lib/documents/page";
import { ruleBetween } from "@/lib/documents/rules";
import { hasAmounts } from "./amounts";
import { paragraphText } from "./paragraphs";
import type { Phrase } from "./phrase";
import { columnsUnder, nearestColumn } from "./table-columns";

const MOST_HEADING_LINES = 8;

/** How many of a table's first lines are its column headings. */
export function headingLines(lines: Phrase[][], rules: Box[]): number {
  const table = boxAround(lines.flat());
  const wide = rules.filter((rule) => overlapX(rule, table) > 0.8 * widthOf(table));
  const firstAmounts = lines.findIndex(hasAmounts);
  const above = lines.slice(0, Math.min(firstAmounts < 0 ? lines.length / 2 : firstAmounts, MOST_HEADING_LINES));
  const ruledOff = above.findIndex(
    (line, at) => line.length > 1 && ruleBetween(wide, boxAround(line), boxAround(lines[at + 1])),
  );
  if (ruledOff >= 0) return ruledOff + 1;
  // With no rule to show it, the headings end before the second line that begins in the first column.
  const firstColumn = {
    x0: table.x0,
    x1: Math.min(...lines.filter((line) => line.length > 1).map(([first]) => first.x1)),
  };
  const [, second = above.length] = [...above.keys()].filter((at) => above[at][0].x0 < firstColumn.x1);
  return above.slice(0, second).findLastIndex((line) => line[line.length - 1].x0 > firstColumn.x1) + 1;
}

/** A heading over several columns, from `column` on. Level 1 stands right over the columns' own headings. */
type Group = Span & { column: number; level: number };

/** The headings that stand over several others, as a rule under them, their width or their being centred shows. */
function groupHeadings(lines: Phrase[][], columns: Span[], rules: Box[]): Map<Phrase, Group> {
  const groups = new Map<Phrase, Group>();
  const figures = { x0: columns[1]?.x0 ?? 0, x1: columns[columns.length - 1].x1 };
  for (const index of range(lines.length - 2, -1, -1)) {
    const [line, lower] = [lines[index], lines.slice(index + 1)];
    for (const phrase of line) {
      const under = (span: Span) => lower.map((row) => row.filter((other) => overlapX(other, span) > 0));
      const [next] = under(phrase).flat();
      const rule = ruleBetween(rules, phrase, next ?? boxAround(lower[0]));
      const wrapsInto = !rule && groups.get(next);
      if (wrapsInto) {
        groups.set(phrase, wrapsInto);
        continue;
      }
      const isUnderlined = rule && line.filter((other) => overlapX(other, rule) > 0).length === 1;
      const isCentred = Math.abs(middleX(phrase) - middleX(figures)) < phrase.size;
      const isOverYears = lower[0].slice(-2).every(({ text }) => /^\d{4}$/.test(text));
      const isOverAll = line.length === 1 && lines.length === 2 && (isCentred || isOverYears);
      const { x0, x1 } = isUnderlined ? rule : isOverAll ? figures : phrase;
      const extent = { x0: Math.max(x0, Math.min(phrase.x0, figures.x0)), x1 };
      const own = under(extent).map((row) =>
        row.filter((other) => middleX(other) > extent.x0 - phrase.size && middleX(other) < extent.x1 + phrase.size),
      );
      if (!own.some((row) => row.length > 1)) continue;
      const level = 1 + Math.max(...own.flat().map((other) => groups.get(other)?.level ?? 0));
      groups.set(phrase, {
        ...extent,
        level,
        column: columnsUnder(columns, extent)[0] ?? nearestColumn(columns, phrase),
      });
    }
  }
  return groups;
}

/** Each column's heading in one row, however it wraps, under a row for each level of headings over several columns. */
export function headingRows(lines: Phrase[][], columns: Span[], rules: Box[]): string[][] {
  const groups = groupHeadings(lines, columns, rules);
  const placed = lines
    .flat()
    .map((phrase) => ({ phrase, level: 0, column: nearestColumn(columns, phrase), ...groups.get(phrase) }));
  const levels = [...new Set(placed.map(({ level }) => level))].sort((a, b) => b - a);
  return levels.map((level) =>
    columns.map((_, column) =>
      paragraphText(placed.filter((one) => one.level === level && one.column === column).map(({ phrase }) => phrase)),
    ),
  );
}
