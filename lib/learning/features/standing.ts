import { heightOf, middleX, widthOf } from "@/lib/documents/geometry";
import { fieldFeature, noting, pushSteps } from "@/lib/learning/registry/registry";
import { candidatesOf } from "@/lib/learning/spans/candidates";
import { entitiesIn, kindsAt, maskOf } from "@/lib/learning/spans/entities/entities";
import { ENTITY_KINDS } from "@/lib/learning/spans/entities/entity";
import { isMostlyProse } from "@/lib/learning/spans/passages";
import { gapBetween } from "@/lib/learning/spans/span";
import { type Phrase, remember, type Token, type TokenizedDoc } from "@/lib/learning/spans/tokenized-doc";
import { conceptsAt } from "./meanings";

const tokensOf = ({ tokens }: TokenizedDoc, { first, last }: Phrase) => tokens.slice(first, last + 1);
const isPostcode = ({ term }: Token) =>
  term.hasDigit && /^(?:\d{4,6}|\d{4,5}-\d{3,4}|\d\d-\d{3}|\d[A-Z]{2}|\d[A-Z]\d)$/.test(term.core);
const [ADDRESS, NAME] = [maskOf(["address"]), maskOf(["person", "organization"])];
const HEAD_LINES = 14;

/** The phrases at the head of the first page that could be a name: words that are not all those of captions. */
const headOf = (doc: TokenizedDoc) =>
  remember(doc, "head", () => {
    const concepts = conceptsAt(doc);
    const isName = ({ term, index }: Token) => term.isWord && term.folded.length > 2 && concepts[index].length === 0;
    const lines = doc.lines.slice(0, HEAD_LINES).filter(({ pageIndex }) => pageIndex === 0);
    const phrases = lines.flatMap((line) => line.phrases).filter((phrase) => tokensOf(doc, phrase).some(isName));
    return { phrases, tallest: Math.max(0, ...phrases.map(heightOf)) };
  });

/**
 * What follows a phrase in its block, if that is in like type and in line with it: a caption (0), a postcode (1), other
 * digits (2), large words (3) or words (4). Five more if it is the shorter, as the end of a wrapped value is.
 */
function sequelOf(doc: TokenizedDoc, upper: Phrase | null): number | undefined {
  const lower = upper?.below;
  if (!upper || !lower || upper.isProse) return undefined;
  const [height, other] = [heightOf(upper), heightOf(lower)];
  const starts = tokensOf(doc, upper).filter(
    ({ index }) => index === upper.first || doc.tokens[index - 1].term.trail.endsWith(":"),
  );
  const isAligned =
    Math.abs(middleX(upper) - middleX(lower)) < 0.04 || starts.some(({ x0 }) => Math.abs(x0 - lower.x0) < 0.015);
  if (!isAligned || lower.y0 - upper.y1 > 0.9 * height || Math.abs(height - other) > 0.25 * height) return undefined;
  const tokens = tokensOf(doc, lower);
  const before = doc.tokens[lower.first - 1];
  const followsCaption = before.phrase.line === lower.line && before.term.trail.endsWith(":");
  const isCaptioned =
    followsCaption || conceptsAt(doc)[lower.first].length > 0 || tokens.some(({ term }) => /[:@]/.test(term.text));
  const hasDigits = tokens.some(({ term }) => term.hasDigit);
  const sort = isCaptioned
    ? 0
    : tokens.some(isPostcode) && tokens.length > 1
      ? 1
      : hasDigits
        ? 2
        : height > 1.25 * doc.textHeight
          ? 3
          : 4;
  return sort + (widthOf(lower) < widthOf(upper) ? 5 : 0);
}

/** Where a token stands to the postcode of its line, which tells a town from a state. */
function pushBesidePostcode(doc: TokenizedDoc, token: Token, edge: number, features: number[]): void {
  const { phrase, index } = token;
  const postcode =
    phrase.isProse || phrase.first === phrase.last ? undefined : tokensOf(doc, phrase).findLast(isPostcode);
  if (!postcode) return;
  const offset = Math.max(-3, Math.min(3, index - postcode.index)) + 3;
  const isAbbreviation = /^[A-Z]{2,3}$/.test(token.term.core);
  features.push(
    fieldFeature(
      "standing.postcode",
      ((edge * 7 + offset) * 2 + Number(isAbbreviation)) * 2 + Number(postcode.index === phrase.first),
    ),
  );
}

/** Outside a paragraph, a phrase is seldom cut after a token unless a mark, a figure or a caption is there. */
function pushCut(doc: TokenizedDoc, index: number, edge: number, features: number[]): void {
  const [left, right] = [doc.tokens[index], doc.tokens[index + 1]];
  const rest = doc.tokens.slice(index + 1, Math.min(index + 4, left.phrase.last + 1));
  const isCaption = edge === 0 ? conceptsAt(doc)[index].length > 0 : rest.some(({ term }) => term.trail.endsWith(":"));
  const isMarked = left.term.trail !== "" || right.term.lead !== "" || right.term.folded === "";
  const sort = isCaption ? 0 : isMarked ? 1 : left.term.hasDigit !== right.term.hasDigit ? 2 : 3;
  features.push(fieldFeature("standing.cut", edge * 4 + sort));
}

const firstEntities = (doc: TokenizedDoc) =>
  remember(doc, "first entities", () => {
    const firsts = ENTITY_KINDS.map(() => Infinity);
    for (const { kind, first } of entitiesIn(doc))
      firsts[ENTITY_KINDS.indexOf(kind)] = Math.min(first, firsts[ENTITY_KINDS.indexOf(kind)]);
    return firsts;
  });

const dateEnds = (doc: TokenizedDoc) =>
  remember(doc, "date ends", () => new Set(candidatesOf(doc, { as: "date" }).spans.map(({ last }) => last)));

/** How the start of a value stands among the blocks of its page. */
export function pushStandingStart(doc: TokenizedDoc, index: number, features: number[]): void {
  const token = doc.tokens[index];
  const { phrase } = token;
  const note = noting(features);
  const firsts = firstEntities(doc);
  for (let kind = 0; kind < firsts.length; kind++)
    if (firsts[kind] === index) features.push(fieldFeature("standing.firstOfKind", kind));
  if (phrase.isProse) {
    features.push(fieldFeature("standing.inParagraph", Number(isMostlyProse(doc))));
    return;
  }
  if (index > phrase.first) pushCut(doc, index - 1, 0, features);
  note("standing.afterDate", token.term.hasDigit && dateEnds(doc).has(index - 1));
  pushBesidePostcode(doc, token, 0, features);
  if (index !== phrase.first) return;
  const { phrases, tallest } = headOf(doc);
  const rank = phrases.indexOf(phrase);
  if (rank >= 0) pushSteps(features, "standing.head", -rank, [-8, -4, -2, -1, 0]);
  note("standing.tallest", rank >= 0 && heightOf(phrase) > 0.9 * tallest && tallest > 1.15 * doc.textHeight);
  const { starts, covers } = kindsAt(doc);
  let lower = phrase.below;
  for (let depth = 0; lower && depth < 3 && !(covers[index] & ADDRESS); depth++, lower = lower.below) {
    if (!tokensOf(doc, lower).some((each) => starts[each.index] & ADDRESS || (isPostcode(each) && depth > 0))) continue;
    features.push(fieldFeature("standing.overAddress", depth));
    break;
  }
  note("standing.underName", !!phrase.above && (covers[phrase.above.last] & NAME) !== 0);
  const sequel = phrase.above?.below === phrase ? sequelOf(doc, phrase.above) : undefined;
  if (sequel === undefined || !phrase.above) return;
  const followsDigits = tokensOf(doc, phrase.above).some(({ term }) => term.hasDigit);
  const followsCaption =
    doc.tokens[phrase.above.last].term.trail.endsWith(":") || conceptsAt(doc)[phrase.above.first].length > 0;
  features.push(fieldFeature("standing.continues", sequel * 3 + (followsCaption ? 2 : Number(followsDigits))));
}

/** The same for its end. */
export function pushStandingEnd(doc: TokenizedDoc, index: number, features: number[]): void {
  const token = doc.tokens[index];
  pushBesidePostcode(doc, token, 1, features);
  if (index < token.phrase.last && !token.phrase.isProse) pushCut(doc, index, 1, features);
  if (index !== token.phrase.last) return;
  const sequel = sequelOf(doc, token.phrase);
  if (sequel !== undefined) features.push(fieldFeature("standing.leaves", sequel));
  noting(features)("standing.leavesNeighbour", hasNeighbour(doc, token));
}

/** In heights of the text: a gap that cuts a phrase on a scan, yet is narrower than most between columns. */
const NEAR = 2.5;

function hasNeighbour({ tokens }: TokenizedDoc, token: Token): boolean {
  const next = tokens[token.index + 1];
  return next?.phrase.line === token.phrase.line && !next.term.text.includes(":") && gapBetween(token, next) < NEAR;
}

/** How the lines of a value follow each other, and what its characters look like. */
export function pushStandingWithin(doc: TokenizedDoc, tokens: Token[], text: string, features: number[]): void {
  const note = noting(features);
  for (const [at, token] of tokens.slice(0, -1).entries()) {
    const next = tokens[at + 1];
    if (next.phrase === token.phrase || token.phrase.isProse) continue;
    if (next.phrase.line === token.phrase.line)
      features.push(fieldFeature("standing.gap", Number(hasNeighbour(doc, token))));
    else features.push(fieldFeature("standing.joins", (sequelOf(doc, token.phrase) ?? 10) + 1));
    note(
      "standing.takesEntry",
      next.phrase.line !== token.phrase.line &&
        next.index !== token.index + 1 &&
        doc.tokens[next.index - 1].term.trail.endsWith(":"),
    );
    note("standing.skipsNeighbour", next.index !== token.index + 1 && hasNeighbour(doc, token));
  }
  const { index, phrase } = tokens[tokens.length - 1];
  pushSteps(features, "looks.digits", text.replace(/\D/g, "").length, [1, 2, 3, 4, 5, 6, 7, 9, 12, 16]);
  note("looks.time", /^\d\d?[:h]\d\d(?::\d\d)?(?: ?[ap]\.?m\.?)?$/i.test(text));
  note("looks.percent", text.endsWith("%") || doc.tokens[index + 1]?.term.text[0] === "%");
  note("looks.masked", /[x*•]{4}/i.test(tokens[0].term.text));
  note("looks.word", /\d/.test(text) && tokens.some(({ term }) => term.isWord && term.folded.length > 3));
  if (phrase.isProse || !tokens[0].term.hasDigit) return;
  const figures = phrase.line.phrases.filter(({ last }) => doc.tokens[last].term.hasDigit).length;
  pushSteps(features, "looks.amongFigures", figures, [2, 3, 4]);
}
