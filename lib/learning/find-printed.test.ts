import { expect, it } from "vitest";
import type { Page } from "@/lib/documents/page";
import { findPrinted } from "./find-printed";

function pageOf(lines: string[], scanned?: true): Page[] {
  const words = lines.map((line, row) =>
    [...line.matchAll(/\S+/g)].map(({ 0: text, index }) => ({
      text,
      confidence: 1,
      x0: index / 100,
      x1: (index + text.length) / 100,
      y0: row / 50,
      y1: row / 50 + 0.015,
    })),
  );
  return [
    { number: 1, width: 612, height: 792, turn: 0, readBy: "text-layer", milliseconds: 0, lines: words, scanned },
  ];
}

const LINES = [
  "Mill Lane 12                 Due 29 March 2024",
  "Upper Iffley                 Total 1.234,50 €",
  "Fee 27.80 for Lampshades",
];

it.each([
  ["2024-03-29", [0]],
  [1234.5, [1]],
  ["MILL LANE 12, Upper Iffley", [0]],
  ["2780", []],
  ["Lamp", []],
])("finds %s by what it means, in whole words", (value, lines) => {
  expect(findPrinted(pageOf(LINES), value).map(({ line }) => line)).toEqual(lines);
});

it("forgives a misread letter on a scan only, and never a digit", () => {
  expect(findPrinted(pageOf(LINES, true), "Mill Lane 12 Upper lffley")).toHaveLength(1);
  expect(findPrinted(pageOf(LINES, true), "Mill Lane 13 Upper Iffley")).toEqual([]);
  expect(findPrinted(pageOf(LINES), "Mill Lane 12 Upper lffley")).toEqual([]);
});
