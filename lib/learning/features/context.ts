import { both, hashText } from "@/lib/learning/ranker/query";
import { type FieldFeature, fieldFeature, pushSteps } from "@/lib/learning/registry/registry";
import type { Line, Token, TokenizedDoc } from "@/lib/learning/spans/tokenized-doc";
import { captionsOf, tokensNear } from "./captions";
import { pushClosing, pushOpening } from "./edges";

const EDGE = 1;

/** What stands so many tokens along, within the line or the paragraph. */
function symbolAt({ tokens }: TokenizedDoc, from: Token, offset: number): number {
  const token = tokens[from.index + offset];
  return token && (from.phrase.isProse || token.phrase.line === from.phrase.line) ? token.term.symbol : EDGE;
}

export const wholeOf = (tokens: Token[]) => tokens.reduce((hash, { term }) => both(hash, term.symbol), 0);

function pushPosition(doc: TokenizedDoc, token: Token, features: number[]): void {
  const { pageIndex, onPage, phrases } = token.phrase.line;
  const page = Math.min(pageIndex, 2);
  features.push(
    fieldFeature("page", page),
    fieldFeature("height", Math.floor(token.y0 * 5)),
    fieldFeature("height", 8 + Math.floor(token.y0 * 10 + 0.5)),
    fieldFeature("across", Math.floor(token.x0 * 4)),
    fieldFeature("across", 8 + Math.floor(token.x0 * 10 + 0.5)),
    fieldFeature("spot", (Math.min(page, 1) * 32 + Math.floor(token.x0 * 16)) * 64 + Math.floor(token.y0 * 30)),
    fieldFeature("surroundings", token.phrase.isProse ? 0 : Math.min(phrases.length, 7)),
  );
  if (pageIndex === doc.pages.length - 1) features.push(fieldFeature("lastPage"));
  if (page === 0) pushSteps(features, "early", -onPage, [-24, -12, -7, -4, -2, 0]);
  pushSteps(features, "textSize", (token.y1 - token.y0) / doc.textHeight, [0.85, 1.15, 1.5]);
}

/** What a value that begins at this token has before it and above it, and where it stands. */
export function pushStartFeatures(doc: TokenizedDoc, index: number, features: number[]): void {
  const token = doc.tokens[index];
  const [one, two] = [symbolAt(doc, token, -1), symbolAt(doc, token, -2)];
  features.push(fieldFeature("before1", one), fieldFeature("before2", two), fieldFeature("beforePair", both(two, one)));
  for (let offset = -1; offset >= -6; offset--) {
    const symbol = symbolAt(doc, token, offset);
    if (symbol === EDGE) break;
    features.push(fieldFeature("beforeAny", symbol));
  }

  const { left, skipped, above, heading } = captionsOf(doc, index);
  for (const { term } of left) features.push(fieldFeature("caption", term.symbol));
  if (left.length > 0) features.push(fieldFeature("wholeCaption", wholeOf(left)));
  features.push(fieldFeature("surroundings", 8 + (left.length === 0 ? 5 : skipped)));
  for (const { term } of above) features.push(fieldFeature("above", term.symbol));
  for (const { term } of heading) features.push(fieldFeature("heading", term.symbol));
  features.push(fieldFeature("wholeAbove", wholeOf(above)));
  if (above.length > 0 && above.every(({ term }) => !term.hasDigit)) {
    for (const word of above) if (word.term.isWord) features.push(fieldFeature("caption", word.term.symbol));
  }

  features.push(fieldFeature("firstWord", token.term.symbol));
  pushOpening(doc, token, features);
  pushPosition(doc, token, features);
}

/** What a value that ends at this token has after it and below it. */
export function pushEndFeatures(doc: TokenizedDoc, index: number, features: number[]): void {
  const token = doc.tokens[index];
  const { phrase, term } = token;
  const one = symbolAt(doc, token, 1);
  features.push(fieldFeature("after1", one), fieldFeature("after2", symbolAt(doc, token, 2)));
  for (let offset = 1; offset <= 4; offset++) {
    const symbol = symbolAt(doc, token, offset);
    if (symbol === EDGE) break;
    features.push(fieldFeature("afterAny", symbol));
  }
  if (!phrase.isProse) {
    for (const { term } of tokensNear(doc, phrase.below, phrase.x0)) features.push(fieldFeature("below", term.symbol));
  }

  features.push(fieldFeature("lastWord", term.symbol));
  pushClosing(doc, token, features);
}

/** Every run of four letters, which survive the slips and the lost spaces of OCR. */
function pushLetters(features: number[], name: FieldFeature, text: string): void {
  for (let at = 0; at + 4 <= text.length; at++) features.push(fieldFeature(name, hashText(text.slice(at, at + 4))));
}

function pushWords(features: number[], name: FieldFeature, tokens: Token[]): void {
  const from = features.length;
  for (const { term } of tokens) {
    const feature = fieldFeature(name, term.symbol);
    if (term.isWord && !features.includes(feature, from)) features.push(feature);
  }
}

const PASSAGE_BEFORE = 30;
const PASSAGE_AFTER = 12;

/** The wider surroundings of a value, which cost too much to gather for every span. */
export function pushWideFeatures(doc: TokenizedDoc, first: Token, last: Token, features: number[]): void {
  const { tokens, lines } = doc;
  const { left, above } = captionsOf(doc, first.index);
  if (first.phrase.isProse) {
    const before = tokens.slice(Math.max(0, first.index - PASSAGE_BEFORE), first.index);
    pushWords(features, "passage", [...before, ...tokens.slice(last.index + 1, last.index + 1 + PASSAGE_AFTER)]);
    return;
  }
  for (const caption of [left, above]) {
    pushLetters(features, "captionLetters", caption.map(({ term }) => (term.isWord ? term.folded : "")).join(""));
  }
  const near = (line: Line | undefined) => {
    const phrases = line?.phrases.filter(({ x0, x1 }) => x1 > first.x0 - 0.6 && x0 < last.x1 + 0.1) ?? [];
    const all: Token[] = [];
    for (const phrase of phrases) for (let at = phrase.first; at <= phrase.last; at++) all.push(tokens[at]);
    return all.slice(-6);
  };
  pushWords(features, "lineAbove", near(lines[first.phrase.line.index - 1]));
  pushWords(features, "lineBelow", near(lines[last.phrase.line.index + 1]));
}
