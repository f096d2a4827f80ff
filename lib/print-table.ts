import { uniq } from "es-toolkit";

export type TableRow = Record<string, string | number>;

/** Rows as aligned text under their keys: the first column to the left, the figures to the right. */
export function printTable(rows: TableRow[]): string {
  const columns = uniq(rows.flatMap((row) => Object.keys(row))).map((name, index) => {
    const cells = [name, ...rows.map((row) => String(row[name] ?? ""))];
    const width = Math.max(...cells.map(({ length }) => length));
    return cells.map((cell) => (index === 0 ? cell.padEnd(width) : cell.padStart(width)));
  });
  return (columns[0] ?? []).map((_, line) => columns.map((cells) => cells[line]).join("  ")).join("\n");
}
