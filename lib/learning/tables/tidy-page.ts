import { widthOf } from "@/lib/documents/geometry";
import type { Page, Word } from "@/lib/documents/page";
import { onceFor } from "@/lib/learning/once-for";
import { unstacked } from "./side-by-side";

/** The dots that lead from a name to its figure. */
const isLeader = ({ text }: Word) => /^[.·…]{4,}$/.test(text);

const withoutLeaders = (line: Word[]): Word[] =>
  line.some(isLeader) && !line.every(isLeader) ? line.filter((word) => !isLeader(word)) : line;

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
  const lines = unstacked(page).map(withoutLeaders).map(withMarkApart);
  return lines.every((line, at) => line === page.lines[at]) ? page : { ...page, lines };
});
