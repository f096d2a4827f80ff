import { median } from "es-toolkit";
import { heightOf, widthOf } from "@/lib/documents/geometry";
import type { Page, Word } from "@/lib/documents/page";
import { onceFor } from "@/lib/learning/once-for";
import { unstacked } from "./side-by-side";

/** The width of a letter over its height: from which a typeface is wide, and in an ordinary one. */
const LETTER = { wide: 0.68, ordinary: 0.52 };

/** Tills print in wide letters, whose spaces look like gaps between columns. A narrower page makes them spaces again. */
function narrowedWidth({ lines, width, height }: Page): number {
  const words = lines.flat().filter(({ text }) => /^[A-Za-z]{3,}$/.test(text));
  const letter = median(words.map((word) => (widthOf(word) * width) / word.text.length / (heightOf(word) * height)));
  return letter > LETTER.wide ? (width * LETTER.ordinary) / letter : width;
}

/** An amount with a tax mark stuck to it, as in `4.29T` or `T2$9.00`. CR and DR are its sign. */
const MARKED = [/^(\p{Sc}?\d+[.,]\d\d-?)((?![CD][RB])[A-Z]{1,2})$/u, /^([A-Z\d]\d)(\p{Sc}\d+[.,]\d\d)$/u];

function withMarkApart(line: Word[]): Word[] {
  const word = line.at(-1);
  const [, before, after] = MARKED.map((pattern) => pattern.exec(word?.text ?? "")).find(Boolean) ?? [];
  if (!word || !before || line.length === 1) return line;
  const x = word.x0 + (widthOf(word) * before.length) / word.text.length;
  const parts = [
    { ...word, text: before, x1: x, doubts: undefined },
    { ...word, text: after, x0: x, doubts: undefined },
  ];
  return [...line.slice(0, -1), ...parts];
}

/** A page as its tables are best read. Every word keeps its box, and a page that needs nothing stays the same object. */
export const tidied = onceFor((page: Page): Page => {
  const width = narrowedWidth(page);
  const lines = unstacked({ ...page, width }).map(withMarkApart);
  const isSame = width === page.width && lines.every((line, at) => line === page.lines[at]);
  return isSame ? page : { ...page, width, lines };
});
