import { minBy } from "es-toolkit";
import { middleX, overlapX } from "@/lib/documents/geometry";
import type { Box } from "@/lib/documents/page";
import { both } from "@/lib/learning/ranker/query";
import type { Phrase, Token } from "@/lib/learning/spans/tokenized-doc";
import type { Grid, GridLine, Heading } from "./grid-types";

/** The most recent different headings that a line may stand under. */
const OPEN_HEADINGS = 24;

const wordsIn = ({ doc }: Grid, { first, last }: Phrase) => doc.tokens.slice(first, last + 1);
const holdsValue = (line: GridLine) =>
  line.dates.some(
    ({ first, last }) => first < last || line.tokens[first - line.tokens[0].index].term.core.length > 5,
  ) || line.numbers.some(({ parsed }) => parsed && "number" in parsed && parsed.number.decimals > 1);

function looksLikeHeadings(grid: Grid, line: GridLine): boolean {
  const wordy = line.phrases.filter((phrase) => wordsIn(grid, phrase).every(({ term }) => !term.hasDigit));
  const words = line.tokens.filter(({ term }) => term.isWord).length;
  const figures = line.tokens.filter(({ term }) => term.hasDigit).length;
  const [before, after] = [-1, 1].map((step) => line.peers[line.amongPeers + step]);
  // In a table of words alone every row looks like headings, and only the first is.
  if (line.phrases.length < 2 || before?.index === line.index - 1) return false;
  // Text beside the table may share the line.
  if (holdsValue(line) || line.tokens[0].term.hasDigit)
    return wordy.length >= Math.max(3, line.phrases.length - 1) && (after?.index ?? Infinity) > line.index + 3;
  return (words >= 2 && words >= figures * 0.8) || wordy.length >= 5;
}

function headingAt(grid: Grid, line: GridLine): Heading {
  const own = line.tokens.filter(({ term }) => !term.hasDigit);
  const stacked = [grid.lines[line.index - 1], grid.lines[line.index + 1]].filter(
    (other) =>
      other?.page === line.page &&
      other.tokens.length < line.tokens.length &&
      other.tokens.every(({ term }) => !term.hasDigit) &&
      Math.abs(other.tokens[0].y0 - line.tokens[0].y0) < 1.5 * grid.doc.textHeight,
  );
  const key = own.reduce((hash, { term }) => both(hash, term.symbol), 0);
  return { line, key, words: [...own, ...stacked.flatMap(({ tokens }) => tokens)] };
}

/** From 0 to 1: how well a line's phrases stand under headings, and how many of the headings they account for. */
export function fitUnder({ slack }: Grid, line: GridLine, { line: above, words }: Omit<Heading, "key">): number {
  let placed = 0;
  for (const phrase of line.phrases) {
    let best = 0;
    for (const word of words) {
      if (Math.abs(word.x0 - phrase.x0) < slack || Math.abs(word.x1 - phrase.x1) < slack) best = 1;
      else if (overlapX(word, phrase) > 0)
        best = Math.max(best, Math.abs(middleX(word.phrase) - middleX(phrase)) < slack ? 1 : 0.5);
    }
    placed += best;
  }
  const used = above.phrases.filter((heading) => line.phrases.some((phrase) => overlapX(heading, phrase) > 0));
  return (0.7 * placed) / line.phrases.length + (0.3 * used.length) / above.phrases.length;
}

/** Finds the headings of each line, also over page breaks and past the headings of tables within its table. */
export function linkHeadings(grid: Grid): void {
  let open: Heading[] = [];
  const introduced = new Map<GridLine[], Set<number>>();
  for (const line of grid.lines) {
    line.lastHeading = open[0] ?? null;
    const keys = introduced.get(line.peers) ?? new Set();
    for (const heading of open.slice(0, 2)) if (line.index - heading.line.index <= 2) keys.add(heading.key);
    introduced.set(line.peers, keys);
    let best = 0.4;
    for (const [age, heading] of open.entries()) {
      const fit = fitUnder(grid, line, heading);
      const breadth = Math.min(heading.line.phrases.length, 5);
      const score = fit + (keys.has(heading.key) ? 0.12 : 0) + 0.04 * breadth - 0.02 * Math.min(age, 5);
      if (score > best) [best, line.heading, line.fit] = [score, heading, fit];
    }
    line.isHeading = looksLikeHeadings(grid, line);
    if (!line.isHeading) continue;
    const heading = headingAt(grid, line);
    open = [heading, ...open.filter(({ key }) => key !== heading.key).slice(0, OPEN_HEADINGS)];
  }
}

/** A phrase longer than this is several headings set close together. */
const LONGEST_HEADING = 3;

/** The words of the heading over a box, or of the nearest one. Text runs on to the right of its heading. */
export function wordsOver(heading: Heading | null, box: Box): Token[] {
  if (!heading) return [];
  let over = heading.words.filter((word) => overlapX(word, box) > 0);
  if (over.length === 0) {
    const nearest = minBy(heading.words, (word) => (word.x1 <= box.x0 ? box.x0 - word.x1 : 2 * (word.x0 - box.x1)));
    over = nearest && overlapX(nearest, box) > -0.12 ? [nearest] : [];
  }
  return heading.words.filter((word) => {
    const { phrase } = word;
    return phrase.last - phrase.first < LONGEST_HEADING
      ? over.some((each) => each.phrase === phrase)
      : over.includes(word);
  });
}
