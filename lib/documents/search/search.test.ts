import { expect, test } from "vitest";
import { namedPages } from "./named-pages";
import { bestHits, searchPages } from "./search-pages";

const pagesOf = (...texts: string[]) =>
  texts.map((text, at) => ({ number: at + 1, regions: [{ type: "text", text, box: { x0: 0, y0: 0, x1: 1, y1: 1 } }] }));

const firstHit = (query: string, text: string) =>
  bestHits(searchPages({ pages: pagesOf("Nothing of interest", text), query }), 1).pages[0];

test.each([
  ["44538", "Sales were 44,538 in all"],
  ["44,538", "Sales were 44538 in all"],
  ["44538", "Umsatz 44.538,00 EUR"],
  ["44538", "CHF 44’538"],
  ["44538", "Ventes : 44\u202f538"],
  ["44538", "Ventes : 44 538"],
  ["1234567.5", "₹12,34,567.50"],
  ["facturacion", "La facturación anual"],
  ["facturación", "LA FACTURACION ANUAL"],
  ["facturacion", "La facturaci´on anual"],
  ["lodz", "Łódź"],
  ["gross", "groß"],
])("%s is found in %s", (query, text) => expect(firstHit(query, text)).toBe(2));

test.each([
  ["44538", "44,539"],
  ["15", "1.5"],
  ["12", "1200"],
])("%s is not found in %s", (query, text) => expect(firstHit(query, text)).toBeUndefined());

test("a query names pages by number, by range and by place", () => {
  const pages = pagesOf(..."abcdefghi");
  expect(new Set(namedPages("Pages 2-4 and 7, then the last page", pages))).toEqual(new Set([2, 3, 4, 7, 9]));
});
