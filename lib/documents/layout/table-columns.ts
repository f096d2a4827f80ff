import { maxBy, range } from "es-toolkit";
import { boxAround, middleX, overlapX, type Span, widthOf } from "@/lib/documents/geometry";
import type { Word } from "@/lib/documents/page";
import { isCurrencySign } from "@/lib/documents/phrases";
import { isFigure } from "./amounts";
import { columnsOf, sizeOf } from "./gutters";
import { LIST_MARK, type Phrase, phraseOf } from "./phrase";

const isUnder = (phrases: Phrase[], column: Span) => phrases.some((phrase) => overlapX(phrase, column) > 0);
export const nearestColumn = (columns: Span[], span: Span): number =>
  columns.indexOf(maxBy(columns, (column) => overlapX(column, span)) ?? columns[0]);

export const columnsUnder = (columns: Span[], span: Span): number[] =>
  [...columns.keys()].filter((at) => overlapX(columns[at], span) > 0);

/** The columns that a table's body fills, and those that only its headings show. */
export function tableColumns(headings: Phrase[][], body: Phrase[][]): Span[] {
  const lowest = headings.at(-1) ?? [];
  const columns: Span[] = [];
  // A line of text alone, such as a section's title, may lie anywhere.
  const full = body.filter((line) => line.length > 1 || isFigure(line[0].text));
  for (const column of columnsOf(full.length > 0 ? full : body, Math.floor(body.length / 5) || 1)) {
    const last = columns.at(-1);
    // Cells that are aligned in different ways under one heading are one column.
    const sharesHeading = last && lowest.some((over) => overlapX(over, last) > 0 && overlapX(over, column) > 0);
    if (sharesHeading && !body.some((row) => isUnder(row, last) && isUnder(row, column))) last.x1 = column.x1;
    else columns.push(column);
  }
  const empty = lowest.filter((over) => {
    const nearest = columns[nearestColumn(columns, over)];
    return overlapX(nearest, over) <= 0 && (isUnder(lowest, nearest) || over.x1 < columns[0].x0 - widthOf(over));
  });
  return [...columns, ...empty].sort((a, b) => a.x0 - b.x0);
}

function cutBefore(phrase: Phrase, opensCell: (at: number) => boolean): Phrase[] {
  const starts = [0, ...range(1, phrase.words.length).filter(opensCell)];
  return starts.map((start, at) => phraseOf(phrase.words.slice(start, starts[at + 1])));
}

/** Cells that nearly touch make one phrase. It is cut between columns, where a wide space or two figures show an edge. */
export function cutAtColumns(phrase: Phrase, columns: Span[]): Phrase[] {
  const { words, size } = phrase;
  const gapBefore = (at: number) => words[at].x0 - words[at - 1].x1;
  const space = Math.min(0.3 * size, ...range(1, words.length).map(gapBefore));
  const endsColumn = (word: Word) => columns.some((column) => Math.abs(column.x1 - word.x1) < 0.25 * size);
  function opensCell(at: number): boolean {
    const [before, word] = [words[at - 1], words[at]];
    const rest = boxAround(words.slice(at));
    const [left, right] = [nearestColumn(columns, before), nearestColumn(columns, word)];
    // The first word of a heading that is flush right may begin over the column before.
    const column = columns[right > left ? right : left + 1];
    if (!column || isCurrencySign(before) || overlapX(rest, column) <= 0 || middleX(word) < columns[left].x1)
      return false;
    const areFigures = [before, word].every(({ text }) => /^[^\p{L}]*\d[)%]?$/u.test(text));
    const areFlush = endsColumn(before) && endsColumn(words[words.length - 1]);
    return gapBefore(at) > 1.5 * Math.max(space, 0.2 * size) || areFlush || areFigures || isCurrencySign(word);
  }
  return cutBefore(phrase, opensCell);
}

/** So many rows must show a gutter that is hardly wider than a space. */
const ROWS_ALONG_GUTTER = 4;

/** In a dense table, columns stand closer than phrases are cut. Their gutters are still blank in nearly every row. */
export function cutAtNarrowGutters(lines: Phrase[][]): Phrase[][] {
  const gapsIn = ({ words }: Phrase): Span[] => words.slice(1).map((word, at) => ({ x0: words[at].x1, x1: word.x0 }));
  const spaces = lines
    .flat()
    .flatMap(gapsIn)
    .map(widthOf)
    .sort((a, b) => a - b);
  const least = 1.6 * Math.max(spaces[spaces.length >> 2] ?? 0, 0.2 * sizeOf(lines));
  function isGutter(gap: Span): boolean {
    if (widthOf(gap) < least) return false;
    const channel = { x0: gap.x1 - least, x1: gap.x1 - least / 4 };
    const across = lines.flat().filter((phrase) => phrase.x0 < channel.x0 && phrase.x1 > channel.x1);
    const blank = across.filter(({ words }) => words.every((word) => overlapX(word, channel) <= 0));
    return blank.length >= Math.max(ROWS_ALONG_GUTTER, 0.85 * across.length);
  }
  // A currency sign or a list mark is set off from its text, but is no column.
  const standsAlone = (word: Word) => !isCurrencySign(word) && word.text !== "%" && !LIST_MARK.test(word.text);
  return lines.map((line) =>
    line.flatMap((phrase) => {
      const gaps = gapsIn(phrase);
      return cutBefore(phrase, (at) => phrase.words.slice(at - 1, at + 1).every(standsAlone) && isGutter(gaps[at - 1]));
    }),
  );
}
