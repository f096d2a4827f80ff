import type { Box, Source } from "@/lib/documents/page";

/** A page of a document, and perhaps a place on it, as a link names them. */
export type Place = { page: number; box?: Box };

/** The query of a link to a place: `?page=3&box=0.1,0.2,0.9,0.25`. */
export function linkTo({ page, box }: Place): string {
  const corners = box && [box.x0, box.y0, box.x1, box.y1].map((fraction) => Number(fraction.toFixed(4)));
  return `?page=${page}${corners ? `&box=${corners}` : ""}`;
}

/** Whatever in a link does not fit the document is passed over. */
export function placeOfLink(query: Pick<URLSearchParams, "get">, pages: number): Place {
  const page = Number(query.get("page"));
  if (!Number.isInteger(page) || page < 1 || page > pages) return { page: 1 };
  const [x0, y0, x1, y1] = (query.get("box") ?? "").split(",").map((text) => Math.min(Math.max(Number(text), 0), 1));
  return x1 > x0 && y1 > y0 ? { page, box: { x0, y0, x1, y1 } } : { page };
}

export const isSamePlace = (a: Source | undefined, b: Source): boolean => a !== undefined && linkTo(a) === linkTo(b);
