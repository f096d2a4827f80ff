import { heightOf } from "@/lib/documents/geometry";
import { type Phrase, phraseBeyond, remember, type Token, type TokenizedDoc } from "@/lib/learning/spans/tokenized-doc";

/** The words that may say what a token is. */
export type Captions = {
  left: Token[];
  /** How many other values stand between those words and the token. */
  skipped: number;
  above: Token[];
  /** The top line of the block that the token opens a line of, when that lies further up than `above`. */
  heading: Token[];
};

const MOST_WORDS = 4;
const NO_TOKENS: Token[] = [];
const BARE = new Set(["name", "no", "number", "address", "id"]);
const isCaptionWord = ({ term }: Token) => term.isWord || (term.folded === "" && term.text.includes("#"));

function captionLeft({ tokens }: TokenizedDoc, token: Token): Pick<Captions, "left" | "skipped"> {
  const { line, isProse } = token.phrase;
  const start = isProse ? 0 : line.phrases[0].first;
  let at = token.index - 1;
  let skipped = 0;
  for (; at >= start && skipped < 4 && !isCaptionWord(tokens[at]); at--) if (tokens[at].term.hasDigit) skipped++;
  const left: Token[] = [];
  for (let end = at; at >= start && left.length < MOST_WORDS && !tokens[at].term.hasDigit; at--) {
    if (left.length > 0 && tokens[at].term.trail.endsWith(":")) break;
    // A bare "Name" or "No." takes its meaning from the heading beside it.
    if (left.length === 1 && BARE.has(left[0].term.folded) && tokens[at].term.isWord) end = at;
    if (tokens[at].phrase !== tokens[end].phrase && !isProse && left.some(({ term }) => term.isWord)) break;
    if (isCaptionWord(tokens[at])) left.unshift(tokens[at]);
  }
  // An array that has grown keeps room for a dozen more.
  return { left: left.slice(), skipped };
}

/** A phrase's tokens, or for a long one those nearest to a place across the page. */
export function tokensNear({ tokens }: TokenizedDoc, phrase: Phrase | null, x: number): Token[] {
  if (!phrase) return NO_TOKENS;
  let from = phrase.first;
  while (from + MOST_WORDS <= phrase.last && tokens[from].x1 < x) from++;
  return tokens.slice(from, Math.min(from + MOST_WORDS, phrase.last + 1));
}

const BLOCK_LINES = 5;

function headingOver(doc: TokenizedDoc, { index, phrase }: Token): Token[] {
  if (index !== phrase.first || phrase.isProse) return NO_TOKENS;
  let top = phrase;
  for (let lines = 0; top.above && Math.abs(top.above.x0 - phrase.x0) < 0.015; lines++) {
    if (top.y0 - top.above.y1 > 1.2 * heightOf(top)) break;
    if (lines === BLOCK_LINES) return [];
    top = top.above;
    if (doc.tokens[top.last].term.trail.endsWith(":")) break;
  }
  return top === phrase || top === phrase.above ? [] : tokensNear(doc, top, top.x0);
}

export function captionsOf(doc: TokenizedDoc, index: number): Captions {
  const known = remember(doc, "captions", () => new Array<Captions | undefined>(doc.tokens.length));
  const token = doc.tokens[index];
  const { phrase } = token;
  if (!known[index]) {
    const over = phrase.isProse ? null : (phraseBeyond(doc, phrase, token, -1) ?? phrase.above);
    const { left, skipped } = captionLeft(doc, token);
    known[index] = { left, skipped, above: tokensNear(doc, over, token.x0), heading: headingOver(doc, token) };
  }
  return known[index];
}

const LONG_CAPTION = 16;
const isWordy = ({ term }: Token) => term.isWord && term.folded.length > 1;
const wordsIn = ({ tokens }: TokenizedDoc, { first, last }: Phrase) =>
  tokens.slice(first, Math.min(last + 1, first + LONG_CAPTION)).filter(isWordy);

/** The words of the nearest phrase that has some, before a phrase on its line, if a short caption would not hold them all. */
function wordsBefore(doc: TokenizedDoc, phrase: Phrase): Token[] {
  const before = phrase.line.phrases.findLast((each) => each.last < phrase.first && wordsIn(doc, each).length > 0);
  const words = before ? wordsIn(doc, before) : [];
  return words.length > captionsOf(doc, phrase.first).left.length ? words : [];
}

/** The same for the phrase that begins nearest to its left in the line above, as the caption in the corner of a box does. */
function cornerOver(doc: TokenizedDoc, phrase: Phrase): Token[] {
  const line = doc.lines[phrase.line.index - 1];
  const corner = line?.page === phrase.line.page ? line.phrases.findLast(({ x0 }) => x0 < phrase.x1) : undefined;
  const previous = phrase.line.phrases.findLast(({ last }) => last < phrase.first);
  if (!corner || phrase.y0 - corner.y1 > 2 * heightOf(phrase) || (previous && previous.x1 > corner.x0)) return [];
  const { above } = captionsOf(doc, phrase.first);
  const words = wordsIn(doc, corner);
  const isPlain =
    above[0]?.phrase === corner &&
    above.length === corner.last - corner.first + 1 &&
    !above.some(({ term }) => term.hasDigit);
  return isPlain || doc.tokens[corner.last].term.hasDigit ? [] : words;
}

/** The long captions that a phrase may have: the one beside it, and the one over it. */
export function longCaptionsOf(doc: TokenizedDoc, phrase: Phrase): Token[][] {
  const known = remember(doc, "long captions", () => new Map<Phrase, Token[][]>());
  const captions =
    known.get(phrase) ??
    [wordsBefore(doc, phrase), cornerOver(doc, phrase)].map((words) => (words.length > 0 ? words.slice() : NO_TOKENS));
  known.set(phrase, captions);
  return captions;
}
