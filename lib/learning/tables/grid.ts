import type { Page } from "@/lib/documents/page";
import { numberSpans } from "@/lib/learning/spans/number-spans";
import type { Span } from "@/lib/learning/spans/span";
import { remember, type Token, type TokenizedDoc, tokenize } from "@/lib/learning/spans/tokenized-doc";
import { dateSpans } from "@/lib/learning/spans/value-spans";
import type { Grid, GridLine } from "./grid-types";
import { linkHeadings } from "./headings";
import { tidied } from "./tidy-page";
import { yearlessDateSpans } from "./yearless-dates";

export const SORT = { mark: 0, word: 1, code: 2, integer: 3, decimal: 4, date: 5 };

/** The most recent kinds of line that a new line is compared with. Those of few phrases are many, and matter less. */
const OPEN_KINDS = { narrow: 12, wide: 60 };
const ALIKE = 0.62;

/** The share of one line's phrases that begin or end in line with a token of the same sort on the other. */
function shareInLine({ doc, sorts, slack }: Grid, line: GridLine, other: GridLine): number {
  const isText = (token: Token) => sorts[token.index] <= SORT.code;
  const sameSort = (a: Token, b: Token) => sorts[a.index] === sorts[b.index] || (isText(a) && isText(b));
  const matched = line.phrases.filter((phrase) => {
    const [first, last] = [doc.tokens[phrase.first], doc.tokens[phrase.last]];
    return other.tokens.some(
      (token) =>
        (Math.abs(token.x0 - first.x0) < slack && sameSort(token, first)) ||
        (Math.abs(token.x1 - last.x1) < slack && sameSort(token, last)),
    );
  });
  return matched.length / line.phrases.length;
}

export const likenessOf = (grid: Grid, a: GridLine, b: GridLine): number =>
  Math.min(shareInLine(grid, a, b), shareInLine(grid, b, a));

export const isLike = (grid: Grid, a: GridLine, b: GridLine): boolean => likenessOf(grid, a, b) >= 0.6;

function groupPeers(grid: Grid): void {
  let open: GridLine[][] = [];
  for (const line of grid.lines) {
    let best = ALIKE;
    for (const peers of open) {
      const latest = peers[peers.length - 1];
      const forward = shareInLine(grid, line, latest);
      const likeness = forward < best ? 0 : forward * shareInLine(grid, latest, line);
      if (likeness > best) [best, line.peers] = [likeness, peers];
    }
    line.amongPeers = line.peers.push(line) - 1;
    const staysOpen = (peers: GridLine[], age: number) =>
      age < OPEN_KINDS[peers[0].phrases.length < 3 ? "narrow" : "wide"];
    open = [line.peers, ...open.filter((peers, age) => peers !== line.peers && staysOpen(peers, age))];
  }
}

function buildGrid(doc: TokenizedDoc): Grid {
  const { tokens } = doc;
  const lines = doc.lines.map((line): GridLine => {
    const own = tokens.slice(line.phrases[0].first, line.phrases[line.phrases.length - 1].last + 1);
    const unlinked = { peers: [], amongPeers: 0, isHeading: false, heading: null, fit: 0, lastHeading: null };
    return { ...line, tokens: own, dates: [], numbers: [], ...unlinked };
  });
  const sorts = Uint8Array.from(tokens, ({ term }) =>
    term.isWord ? SORT.word : term.hasDigit ? SORT.code : SORT.mark,
  );
  const lineOf = (span: Span) => lines[tokens[span.first].phrase.line.index];
  const dates = dateSpans(doc);
  for (const span of [...dates, ...yearlessDateSpans(doc, dates)]) {
    lineOf(span).dates.push(span);
    sorts.fill(SORT.date, span.first, span.last + 1);
  }
  for (const span of numberSpans(doc)) {
    if (sorts[span.first] === SORT.date || !span.parsed || !("number" in span.parsed)) continue;
    lineOf(span).numbers.push(span);
    const { decimals, currency } = span.parsed.number;
    const sort = decimals > 0 || currency ? SORT.decimal : SORT.integer;
    for (let at = span.first; at <= span.last; at++) if (sorts[at] < SORT.integer) sorts[at] = sort;
  }
  const { width = 1, height = 1 } = doc.pages[0] ?? {};
  const grid = { doc, lines, sorts, slack: (0.45 * doc.textHeight * height) / width, memos: [] };
  groupPeers(grid);
  linkHeadings(grid);
  return grid;
}

/** `asRead` leaves the pages untidied, for weights that were learned so. */
export function gridOf(pages: Page[], { asRead = false } = {}): Grid {
  const doc = tokenize(asRead ? pages : pages.map(tidied));
  return remember(doc, "grid", () => buildGrid(doc));
}

export const lineOfToken = (grid: Grid, token: Token): GridLine => grid.lines[token.phrase.line.index];

/** A few of a line's peers on either side of it. */
export const nearPeers = (line: GridLine): GridLine[] =>
  line.peers.slice(Math.max(0, line.amongPeers - 4), line.amongPeers + 5).filter((peer) => peer !== line);

export const numberOf = ({ parsed }: Span): number => (parsed && "number" in parsed ? parsed.number.value : Number.NaN);
