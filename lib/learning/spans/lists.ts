import { kindsAt, maskOf } from "./entities/entities";
import { spanOver } from "./entities/entity";
import { numberingOf, type Passage, passagesOf } from "./passages";
import { type Span, walkable } from "./span";
import { type Phrase, remember, type Token, type TokenizedDoc } from "./tokenized-doc";

/** Like things one after another, with the words that lead into them. */
export type List = {
  lead: Token[];
  items: Span[];
  /** Its last two items are parted by a word. */
  isJoined?: boolean;
};

const JOINING = /^(?:and|or|und|oder|et|ou|y|e|en)$/;
const MOST_WORDS = { item: 12, lead: 10 };
const WHOLE = maskOf(["person", "organization", "address", "country", "region"]);
const isWritten = ({ term }: Token) => term.folded !== "";

/** Cuts words at their separators, but not within a name or brackets. Semicolons outrank commas. */
function itemsOf(doc: TokenizedDoc, tokens: Token[]): Token[][] {
  const { covers, ends } = kindsAt(doc);
  const mark = tokens.slice(0, -1).some(({ term }) => term.trail.includes(";")) ? /[;•·]/ : /[,•·、]/;
  const items: Token[][] = [[]];
  let [depth, isJoined] = [0, false];
  for (const token of tokens) {
    const { lead, trail, text } = token.term;
    const isInside = depth > 0 || (covers[token.index] & ~ends[token.index] & WHOLE) !== 0;
    const item = items[items.length - 1];
    const isLastPart = !tokens.some(({ index, term }) => index > token.index && mark.test(term.trail));
    if (JOINING.test(text) && !isJoined && depth === 0 && (item.length === 0 || (isLastPart && !isInside))) {
      isJoined = true;
      items.push([]);
      continue;
    }
    if (isWritten(token) || item.length > 0) item.push(token);
    depth += Number(lead.includes("(")) - Number(trail.includes(")"));
    if (mark.test(trail) && depth <= 0 && !(covers[token.index] & ~ends[token.index] & WHOLE)) items.push([]);
  }
  return items.map((item) => item.slice(0, item.findLastIndex(isWritten) + 1)).filter(({ length }) => length > 0);
}

/** After a colon or a word such as "include", and to the end of the sentence. Under a heading, the whole line. */
function listInLine(doc: TokenizedDoc, { tokens, sentence }: Passage): List[] {
  const opening = tokens.findLastIndex(
    ({ term }, at) =>
      at < tokens.length - 2 &&
      (term.trail.includes(":") || /^(?:includes?|including|namely|were|are)$/.test(term.text)),
  );
  if (opening < 0 && sentence >= 0 && tokens.length > 30) return [];
  const items = itemsOf(doc, tokens.slice(opening + 1));
  if (items.length < (opening < 0 ? 3 : 2) || items.some(({ length }) => length > MOST_WORDS.item)) return [];
  // In a sentence, commas also part clauses and descriptions, which are not alike as items are.
  const isName = (item: Token[]) => !item[0].term.isLowerCase && !item[item.length - 1].term.isLowerCase;
  const areAlike = items.every(isName) || (opening >= 0 && !items.slice(1).some(isName));
  if (sentence >= 0 && !areAlike) return [];
  const { phrase, index } = tokens[0];
  const caption = doc.tokens[index - 1]?.phrase.line === phrase.line ? doc.tokens[index - 1].phrase : phrase.above;
  const lead = opening >= 0 ? tokens.slice(0, opening + 1) : wordsOf(doc, caption);
  const isJoined = tokens.some(({ term }) => JOINING.test(term.text));
  return [
    {
      isJoined,
      lead: lead.slice(-MOST_WORDS.lead),
      items: items.flatMap((item) => walkable(doc, spanOver(doc, item))),
    },
  ];
}

const wordsOf = ({ tokens }: TokenizedDoc, phrase: Phrase | null) =>
  phrase ? tokens.slice(phrase.first, phrase.last + 1) : [];

/** A line's words after its bullet or number, which may stand apart from them. Null if it has none. */
function afterBullet(doc: TokenizedDoc, phrase: Phrase): Token[] | null {
  const words = wordsOf(doc, phrase);
  if (numberingOf(words) !== 1) return null;
  const beside = doc.tokens[phrase.last + 1]?.phrase;
  return words.length > 1 ? words.slice(1) : beside?.line === phrase.line ? wordsOf(doc, beside) : null;
}

/** Lines with bullets, or short lines that are stacked under a caption. */
function listUnder(doc: TokenizedDoc, head: Phrase): List[] {
  const lead = wordsOf(doc, head);
  const top = head.below;
  if (!top || afterBullet(doc, head)) return [];
  const hasBullets = afterBullet(doc, top) !== null;
  if (!hasBullets && !lead[lead.length - 1].term.trail.endsWith(":")) return [];
  const items: Token[][] = [];
  for (let line: Phrase | null = top; line; line = line.below) {
    const words = (hasBullets ? afterBullet(doc, line) : wordsOf(doc, line))?.filter(isWritten) ?? [];
    const isApart = line !== top && line.above && line.y0 - line.above.y1 > (hasBullets ? 2 : 1) * doc.textHeight;
    if (words.length === 0 || words.length > MOST_WORDS.item || isApart || Math.abs(line.x0 - top.x0) > 0.015) break;
    if (!hasBullets && words.some(({ term }) => term.trail.includes(":"))) break;
    items.push(words);
  }
  return items.length < 2
    ? []
    : [{ lead: lead.slice(-MOST_WORDS.lead), items: items.flatMap((item) => walkable(doc, spanOver(doc, item))) }];
}

export const listsIn = (doc: TokenizedDoc): List[] =>
  remember(doc, "lists", () => [
    ...passagesOf(doc).all.flatMap((passage) => listInLine(doc, passage)),
    ...doc.lines.flatMap(({ phrases }) => phrases.flatMap((phrase) => listUnder(doc, phrase))),
  ]);
