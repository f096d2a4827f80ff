import { mapKeys, sortBy } from "es-toolkit";
import type { Evidence } from "@/lib/documents/page";
import type { Found } from "@/lib/learning/found";
import type { Json } from "@/lib/values/json";

/** One row of a list. `details` are by JSON Pointer from the row; `anchor` is the line that holds most of it. */
export type Row = { value: Json; details: Record<string, Evidence>; anchor: number | null };

export function rowsOf({ value, details }: Found, anchors: Row["anchor"][] = []): Row[] {
  const rows = (Array.isArray(value) ? value : []).map(
    (row, index): Row => ({ value: row, details: {}, anchor: anchors[index] ?? null }),
  );
  for (const [pointer, evidence] of Object.entries(details)) {
    const [, index, rest] = /^\/(\d+)(.*)$/s.exec(pointer) ?? [];
    const row = rows[Number(index)];
    if (row) row.details[rest] = evidence;
  }
  return rows;
}

export function listOf(rows: Row[], whole: Evidence): Found {
  const cells = rows.flatMap(({ details }, index) =>
    Object.entries(mapKeys(details, (_, pointer) => `/${index}${pointer}`)),
  );
  return { value: rows.map(({ value }) => value), details: { "": whole, ...Object.fromEntries(cells) } };
}

/** In the order of the page. A row with no line stays behind the row that it followed. */
export function inPageOrder(rows: Row[]): Row[] {
  let line = -1;
  const placed = rows.map((row) => {
    line = row.anchor ?? line;
    return { row, line };
  });
  return sortBy(placed, ["line"]).map(({ row }) => row);
}

/** Joins what the parts of a list gave. A row from a part's context is dropped only if the line's own part has one. */
export function joinParts(parts: { rows: Row[]; own: number[] }[]): Row[] {
  const isOwn = ({ anchor }: Row, own: number[]) => anchor === null || own.includes(anchor);
  const taken = new Set(
    parts.flatMap(({ rows, own }) => rows.filter((row) => isOwn(row, own)).map(({ anchor }) => anchor)),
  );
  return parts.flatMap(({ rows, own }) => {
    const kept = rows.filter((row) => isOwn(row, own) || !taken.has(row.anchor));
    for (const { anchor } of kept) taken.add(anchor);
    return kept;
  });
}
