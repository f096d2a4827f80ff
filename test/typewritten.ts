import type { Page } from "@/lib/documents/page";

/** Typewritten pages of 90 characters by 60 lines, parted by a line of `~`. */
export const pagesOf = (text: string): Page[] =>
  text.split(/\n~\n/).map((page, index) => ({
    ...{ number: index + 1, width: 612, height: 792, turn: 0, readBy: "text-layer", milliseconds: 0 },
    lines: page
      .split("\n")
      .map((line, y) =>
        [...line.matchAll(/\S+/g)].map(({ 0: text, index: x }) => ({
          ...{ text, confidence: 1, x0: x / 90, x1: (x + text.length) / 90, y0: y / 60, y1: (y + 0.8) / 60 },
        })),
      )
      .filter((words) => words.length > 0),
  }));
