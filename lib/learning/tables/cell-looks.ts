import { sumBy } from "es-toolkit";
import type { Token, TokenizedDoc } from "@/lib/learning/spans/tokenized-doc";
import { edgesOf } from "./cells";
import { bucket, feature, onceEach, oncePerIndex } from "./features";
import { lineOfToken } from "./grid";
import type { Grid, GridLine } from "./grid-types";

/** The most lines that a document's header is taken to have. */
const HEADER_LINES = 25;

/** The line on which each word of the header first stands. */
const headerWords = onceEach((_: Grid, { tokens }: TokenizedDoc) => {
  const header = tokens.filter(({ term, phrase }) => term.folded.length > 2 && phrase.line.index < HEADER_LINES);
  return new Map(header.reverse().map(({ term, phrase }) => [term.folded, phrase.line.index]));
});

/** Whether a word also stands in the document's header, above the table and its headings. */
const echoesHeader = (grid: Grid, token: Token): boolean =>
  (headerWords(grid, grid.doc).get(token.term.folded) ?? Infinity) < lineOfToken(grid, token).peers[0].index - 2;

const isFullWord = ({ term }: Token) => term.isWord && term.folded.length > 2;

/** How many words are not the same on every row. */
const freeWords = (grid: Grid, tokens: Token[]): number =>
  sumBy(tokens, (token) => Number(isFullWord(token) && edgesOf(grid, token).repeated < 0.9));

const freeWordsOnLine = oncePerIndex((grid: Grid, { tokens }: GridLine) => freeWords(grid, tokens));

/** What a text looks like, and how it relates to the rest of its document, wherever its column stands. */
export function describeLooks(grid: Grid, run: Token[], features: number[]): void {
  const words = run.filter(isFullWord).length;
  const letters = sumBy(run, ({ term }) => term.folded.length);
  const repeated = bucket(Math.min(...run.map((token) => edgesOf(grid, token).repeated)), [0, 0.5, 0.95]);
  const echoes = run.every((token) => echoesHeader(grid, token));
  const free = freeWordsOnLine(grid, lineOfToken(grid, run[0]));
  features.push(
    feature("words", Math.min(words, 3)),
    feature("letters", bucket(letters, [2, 3, 6, 10, 16, 30])),
    feature("share of words", bucket(words / run.length, [0.01, 0.5, 0.99])),
    feature("all repeated", repeated),
    feature("echoes header", echoes),
    feature("echoes header and repeats", echoes, repeated),
    feature("share of free text", free > 0 ? bucket(freeWords(grid, run) / free, [0.01, 0.4, 0.99]) : -1),
  );
}
