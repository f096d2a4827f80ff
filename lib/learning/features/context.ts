import { both, hashText } from "@/lib/learning/ranker/question";
import type { Line, Sheet, Token } from "@/lib/learning/spans/sheet";
import { captionsOf, tokensNear } from "./captions";
import { Clue, clue, pushSteps } from "./clues";
import { pushClosing, pushOpening } from "./edges";

const EDGE = 1;

/** What stands so many tokens along, within the line or the paragraph. */
function symbolAt({ tokens }: Sheet, from: Token, offset: number): number {
  const token = tokens[from.index + offset];
  return token && (from.phrase.isProse || token.phrase.line === from.phrase.line) ? token.term.symbol : EDGE;
}

export const wholeOf = (tokens: Token[]) => tokens.reduce((hash, { term }) => both(hash, term.symbol), 0);

function pushPosition(sheet: Sheet, token: Token, features: number[]): void {
  const { pageIndex, onPage, phrases } = token.phrase.line;
  const page = Math.min(pageIndex, 2);
  features.push(
    clue(Clue.page, page),
    clue(Clue.height, Math.floor(token.y0 * 5)),
    clue(Clue.height, 8 + Math.floor(token.y0 * 10 + 0.5)),
    clue(Clue.across, Math.floor(token.x0 * 4)),
    clue(Clue.across, 8 + Math.floor(token.x0 * 10 + 0.5)),
    clue(Clue.spot, (Math.min(page, 1) * 32 + Math.floor(token.x0 * 16)) * 64 + Math.floor(token.y0 * 30)),
    clue(Clue.surroundings, token.phrase.isProse ? 0 : Math.min(phrases.length, 7)),
  );
  if (pageIndex === sheet.pages.length - 1) features.push(clue(Clue.lastPage));
  if (page === 0) pushSteps(features, Clue.early, -onPage, [-24, -12, -7, -4, -2, 0]);
  pushSteps(features, Clue.textSize, (token.y1 - token.y0) / sheet.textHeight, [0.85, 1.15, 1.5]);
}

/** What a value that begins at this token has before it and above it, and where it stands. */
export function pushStartFeatures(sheet: Sheet, index: number, features: number[]): void {
  const token = sheet.tokens[index];
  const [one, two] = [symbolAt(sheet, token, -1), symbolAt(sheet, token, -2)];
  features.push(clue(Clue.before1, one), clue(Clue.before2, two), clue(Clue.beforePair, both(two, one)));
  for (let offset = -1; offset >= -6; offset--) {
    const symbol = symbolAt(sheet, token, offset);
    if (symbol === EDGE) break;
    features.push(clue(Clue.beforeAny, symbol));
  }

  const { left, skipped, above, heading } = captionsOf(sheet, index);
  for (const { term } of left) features.push(clue(Clue.caption, term.symbol));
  if (left.length > 0) features.push(clue(Clue.wholeCaption, wholeOf(left)));
  features.push(clue(Clue.surroundings, 8 + (left.length === 0 ? 5 : skipped)));
  for (const { term } of above) features.push(clue(Clue.above, term.symbol));
  for (const { term } of heading) features.push(clue(Clue.heading, term.symbol));
  features.push(clue(Clue.wholeAbove, wholeOf(above)));
  if (above.length > 0 && above.every(({ term }) => !term.hasDigit)) {
    for (const word of above) if (word.term.isWord) features.push(clue(Clue.caption, word.term.symbol));
  }

  features.push(clue(Clue.firstWord, token.term.symbol));
  pushOpening(sheet, token, features);
  pushPosition(sheet, token, features);
}

/** What a value that ends at this token has after it and below it. */
export function pushEndFeatures(sheet: Sheet, index: number, features: number[]): void {
  const token = sheet.tokens[index];
  const { phrase, term } = token;
  const one = symbolAt(sheet, token, 1);
  features.push(clue(Clue.after1, one), clue(Clue.after2, symbolAt(sheet, token, 2)));
  for (let offset = 1; offset <= 4; offset++) {
    const symbol = symbolAt(sheet, token, offset);
    if (symbol === EDGE) break;
    features.push(clue(Clue.afterAny, symbol));
  }
  if (!phrase.isProse) {
    for (const { term } of tokensNear(sheet, phrase.below, phrase.x0)) features.push(clue(Clue.below, term.symbol));
  }

  features.push(clue(Clue.lastWord, term.symbol));
  pushClosing(sheet, token, features);
}

/** Every run of four letters, which survive the slips and the lost spaces of OCR. */
function pushLetters(features: number[], kind: number, text: string): void {
  for (let at = 0; at + 4 <= text.length; at++) features.push(clue(kind, hashText(text.slice(at, at + 4))));
}

function pushWords(features: number[], kind: number, tokens: Token[]): void {
  const symbols = new Set<number>();
  for (const { term } of tokens) if (term.isWord) symbols.add(term.symbol);
  for (const symbol of symbols) features.push(clue(kind, symbol));
}

const PASSAGE_BEFORE = 30;
const PASSAGE_AFTER = 12;

/** The wider surroundings of a value, which cost too much to gather for every span. */
export function pushWideFeatures(sheet: Sheet, first: Token, last: Token, features: number[]): void {
  const { tokens, lines } = sheet;
  const { left, above } = captionsOf(sheet, first.index);
  if (first.phrase.isProse) {
    const before = tokens.slice(Math.max(0, first.index - PASSAGE_BEFORE), first.index);
    pushWords(features, Clue.passage, [...before, ...tokens.slice(last.index + 1, last.index + 1 + PASSAGE_AFTER)]);
    return;
  }
  for (const caption of [left, above]) {
    pushLetters(features, Clue.captionLetters, caption.map(({ term }) => (term.isWord ? term.folded : "")).join(""));
  }
  const near = (line: Line | undefined) =>
    (line?.phrases ?? [])
      .filter(({ x0, x1 }) => x1 > first.x0 - 0.6 && x0 < last.x1 + 0.1)
      .flatMap((phrase) => tokens.slice(phrase.first, phrase.last + 1))
      .slice(-6);
  pushWords(features, Clue.lineAbove, near(lines[first.phrase.line.index - 1]));
  pushWords(features, Clue.lineBelow, near(lines[last.phrase.line.index + 1]));
}
