import { mean, sumBy } from "es-toolkit";
import { distance } from "fastest-levenshtein";

/** One annotated block of a page, in OmniDocBench's format. */
export type Annotation = { category_type: string; order: number | null; text?: string; html?: string };

const BODY = new Set(["title", "text_block"]);

/** Letters and digits alone, as OmniDocBench compares them. LaTeX's commands are not text on the page. */
const plain = (text: string) =>
  text
    .normalize("NFKC")
    .replace(/\\[a-z]+/gi, "")
    .replace(/[^\p{L}\p{N}]/gu, "");

/** The fewest edits that make `block` a part of `text`, and where that part ends. */
function bestMatch(block: string, text: string): { edits: number; end: number } {
  let row = new Int32Array(text.length + 1);
  for (let i = 1; i <= block.length; i++) {
    const next = new Int32Array(text.length + 1).fill(i);
    for (let j = 1; j <= text.length; j++) {
      next[j] = Math.min(row[j - 1] + Number(block[i - 1] !== text[j - 1]), row[j] + 1, next[j - 1] + 1);
    }
    row = next;
  }
  const edits = row.reduce((a, b) => Math.min(a, b));
  return { edits, end: row.indexOf(edits) };
}

const share = (a: string, b: string) => distance(a, b) / Math.max(1, a.length, b.length);

/** Normalized edit distances: of each block to its closest stretch, of the blocks' order, and of the whole page. */
export function textScores(annotations: Annotation[], reference: string, output: string) {
  const text = plain(output);
  const blocks = annotations
    .filter((block) => BODY.has(block.category_type))
    .sort((a, b) => Number(a.order) - Number(b.order))
    .map((block) => plain(block.text ?? ""))
    .filter(Boolean)
    .map((block, index) => ({
      ...bestMatch(block, text),
      length: block.length,
      name: String.fromCharCode(65 + index),
    }));
  const found = blocks.filter((block) => block.edits < block.length / 2).sort((a, b) => a.end - b.end);
  const namesOf = (some: typeof blocks) => some.map((block) => block.name).join("");
  return {
    text: sumBy(blocks, (block) => block.edits) / sumBy(blocks, (block) => block.length),
    order: share(namesOf(blocks), namesOf(found)),
    page: share(plain(reference.replace(/<\/?[a-z][^<>]*>|!\[[^\]]*\]\([^)]*\)/g, "")), text),
  };
}

/** Each filled cell with the next in its row. */
const neighbours = (rows: string[][]) =>
  rows
    .map((row) => row.map(plain).filter(Boolean))
    .flatMap((row) => row.slice(1).map((cell, at) => `${row[at]} ${cell}`));

/** For each annotated table, the F1 over neighbouring cells of the output's closest table. */
export function tableScores(annotations: Annotation[], markdown: string): number[] {
  const tables = (markdown.match(/(?:^\|.*\n)+/gm) ?? []).map((table) =>
    neighbours(table.split("\n").map((row) => row.split("|"))),
  );
  return annotations.flatMap(({ html }) => {
    if (!html) return [];
    const truth = neighbours(
      html.split("</tr>").map((row) => row.split(/<\/t[dh]>/).map((cell) => cell.replace(/<[^<>]*>/g, ""))),
    );
    const f1 = (read: string[]) => {
      const unused = [...read];
      const right = truth.filter((pair) => unused.includes(pair) && unused.splice(unused.indexOf(pair), 1)).length;
      return (2 * right) / (truth.length + read.length);
    };
    return Math.max(0, ...tables.map(f1));
  });
}

export const meanOf = (values: number[]): string => mean(values).toFixed(3);
