import { once, sumBy } from "es-toolkit";
import { heightOf, middleX } from "@/lib/documents/geometry";
import { CONCEPTS, type Concept } from "@/lib/learning/lexicon/lexicon";
import { both, hashText, layerOver } from "@/lib/learning/ranker/query";
import { type FieldFeature, fieldFeature, noting, pushSteps } from "@/lib/learning/registry/registry";
import type { Candidates } from "@/lib/learning/spans/candidates";
import { spanText, tokensIn } from "@/lib/learning/spans/span";
import { shapeOf, stemOf } from "@/lib/learning/spans/terms";
import type { Phrase, Token, TokenizedDoc } from "@/lib/learning/spans/tokenized-doc";
import { foldText } from "@/lib/values/text";
import { longCaptionsOf } from "./captions";
import { captionsAsRead, conceptsAt, headingsOver } from "./meanings";
import { FILLERS } from "./names";
import type { Part, Sense } from "./sense";
import { groupedBy } from "./span-layers";

const NAME_STEPS = [0.15, 0.4, 0.6, 0.8];
/** No words in a sentence fit this well. */
const CAPTIONED = 0.75;
const SENTENCE = 25;
const CREDITS = { same: 1, translated: 0.95, near: 0.75 };

function creditFor({ stem: word, concept, synonyms }: Part, { term }: Token, concepts: Concept[]): number {
  const stem = term.isWord ? stemOf(term.folded) : term.text.includes("#") ? "#" : "";
  if (concept && concepts.length > 0) {
    if (concepts.includes(concept)) return word === stem ? CREDITS.same : CREDITS.translated;
    return CONCEPTS[concept].near?.split(" ").some((near) => concepts.includes(near as Concept)) ? CREDITS.near : 0;
  }
  if (word === stem || (word.length >= 5 && term.isWord && term.folded.includes(word))) return CREDITS.same;
  const beginsAlike = (stem.length >= 3 && word.startsWith(stem)) || (word.length >= 4 && stem.startsWith(word));
  return beginsAlike || synonyms?.includes(stem) ? CREDITS.near : 0;
}

/** What a word has to do with a field. It is a `rival` if it means something that the field is not said to be. */
type WordMatch = { credits: number[] | null; described: boolean; telling: boolean; rival: boolean; stray: boolean };

/** Most words are not in the name, and those that match alike share one object. */
const unnamedMatches: WordMatch[] = [];

function wordMatcher(doc: TokenizedDoc, sense: Sense): (token: Token) => WordMatch {
  const conceptsOf = conceptsAt(doc);
  const own = new Set([...sense.parts.flatMap(({ concept }) => concept ?? []), ...sense.described]);
  const known = new Map<number, WordMatch>();
  return (token) => {
    const { term } = token;
    const concepts = conceptsOf[token.index];
    const key = concepts.length > 0 ? both(term.symbol, hashText(concepts[0])) : term.symbol;
    let match = known.get(key);
    if (!match) {
      const credits = sense.parts.map((part) => creditFor(part, token, concepts));
      const isNamed = credits.some(Boolean);
      const isSaid = term.isWord && sense.description.includes(stemOf(term.folded));
      const described = isSaid || (!isNamed && concepts.some((concept) => sense.described.includes(concept)));
      const telling = concepts.length === 0 || concepts.some((concept) => CONCEPTS[concept].sort !== "generic");
      const isNear = isNamed && concepts.length === 1;
      const rival = !isNear && concepts.some((concept) => !own.has(concept) && CONCEPTS[concept].sort !== "generic");
      const stray = !isNamed && !described && telling && term.folded.length > 2 && !FILLERS.has(term.folded);
      match = { credits: isNamed ? credits : null, described, telling, rival, stray };
      const way = ((Number(described) * 2 + Number(telling)) * 2 + Number(rival)) * 2 + Number(stray);
      if (!isNamed) match = unnamedMatches[way] ??= match;
      known.set(key, match);
    }
    return match;
  };
}

/** How a caption on the left stands to its value: with a colon, in its phrase, across a gap, past other values, or in a sentence. */
function sideLeft(doc: TokenizedDoc, token: Token, left: Token[], skipped: number): number {
  if (token.phrase.isProse && !doc.tokens[token.index - 1]?.term.trail.endsWith(":")) return 8;
  if (skipped > 0) return skipped > 1 ? 4 : 3;
  return /[:：#]$/.test(doc.tokens[token.index - 1]?.term.trail)
    ? 0
    : left[left.length - 1].phrase === token.phrase
      ? 1
      : 2;
}

/** The same for one above: in line with its value, or that but likelier to caption another, or out of line. */
function sideAbove(doc: TokenizedDoc, token: Token, above: Token[]): number {
  const [{ phrase: over }, { phrase }] = [above[0], token];
  const offsets = [over.x0 - phrase.x0, middleX(over) - middleX(phrase), over.x1 - phrase.x1];
  const isNear = offsets.some((offset) => Math.abs(offset) < 0.015) && phrase.y0 - over.y1 < 2 * heightOf(phrase);
  if (!isNear || token.index !== phrase.first) return 7;
  const hasOwnValue = doc.tokens.slice(over.first, over.last).some(({ term }) => term.trail.endsWith(":"));
  const before = doc.tokens[token.index - 1];
  return hasOwnValue || (before.phrase.line === phrase.line && before.term.trail.endsWith(":")) ? 6 : 5;
}

/** Whether two phrases are set alike, as the captions of one form are: in one size and case, and without figures. */
function areSetAlike({ tokens }: TokenizedDoc, a: Phrase, b: Phrase): boolean {
  const [first, second] = [a, b].map((phrase) =>
    tokens
      .slice(phrase.first, phrase.last + 1)
      .map(({ term }) => term.text)
      .join(" "),
  );
  const isOneCase = /\p{Ll}/u.test(first) === /\p{Ll}/u.test(second);
  return isOneCase && !/\d/.test(second) && Math.abs(heightOf(a) - heightOf(b)) < 0.12 * heightOf(a);
}

/** In a grid, a caption has one phrase beside it and one under it. Whichever is set like it is the next caption. */
function pushGrid(doc: TokenizedDoc, caption: Token[], { phrase }: Token, features: number[]): void {
  const { phrase: own } = caption[0];
  if (own === phrase) return;
  const isBeside = own.line === phrase.line;
  const next = doc.tokens[own.last + 1]?.phrase;
  const under = own.below && own.below.y0 - own.y1 < heightOf(own) ? own.below : undefined;
  const other = isBeside ? under : next?.line === own.line ? next : undefined;
  const known = ({ first, last }: Phrase) =>
    conceptsAt(doc)
      .slice(first, last + 1)
      .some(({ length }) => length > 0);
  const likeness = (each: Phrase) => (areSetAlike(doc, own, each) ? 1 + Number(known(each)) : 0);
  features.push(
    fieldFeature("fit.grid", (Number(isBeside) * 3 + likeness(phrase)) * 4 + (other ? likeness(other) : 3)),
  );
}

const levelOf = (score: number) => NAME_STEPS.filter((step) => score >= step).length;
const depthOf = (depth: number) => (depth <= 2 ? depth : depth <= 4 ? 3 : 4);

/** Makes the function that says how well the captions of a token match a field, and returns that in one number. */
function captionFeatures(doc: TokenizedDoc, sense: Sense, matchOf: (token: Token) => WordMatch) {
  const { parts } = sense;
  const whole = sumBy(parts, ({ weight }) => weight);
  const quoted = sense.quoted.map(foldText);
  const scoreOf = (matches: WordMatch[]) =>
    sumBy(parts, ({ weight }, i) => weight * Math.max(0, ...matches.map(({ credits }) => credits?.[i] ?? 0))) / whole;
  const isTold = (token: Token) => matchOf(token).credits?.some((credit, i) => credit > 0 && parts[i].weight > 0.5);

  const pushMatch = (features: number[], name: FieldFeature, caption: Token[], sideOf: () => number): number => {
    if (caption.length === 0) return 0;
    const matches = caption.map(matchOf);
    const way = Number(name === "nameAbove");
    const isNamed = matches.some((m) => m.credits);
    const isDescribed = matches.some((m) => m.described);
    const purity = matches.some((m) => m.rival) ? 2 : Number(matches.some((m) => m.stray));
    if (quoted.length > 0) {
      const text = caption.map(({ term }) => term.folded).join("");
      if (quoted.some((each) => text.endsWith(each))) features.push(fieldFeature("fit.quoted", way));
    }
    if (isDescribed) features.push(fieldFeature("nameDetail.described"));
    if (!isNamed && !isDescribed) {
      if (purity > 0) features.push(fieldFeature(purity === 2 ? "fit.rival" : "fit.stray", sideOf()));
      return 0;
    }
    const score = isNamed ? scoreOf(matches) : 0;
    const isTellingly = matches.some((m) => m.described && m.telling);
    if (isTellingly && score < 0.8) features.push(fieldFeature("fit.described", way * 3 + purity));
    if (!isNamed) return isTellingly && purity === 0 ? 0.4 : 0;
    pushSteps(features, name, score, NAME_STEPS);
    const hasOthers = matches.some(({ credits, described }) => !credits && !described);
    features.push(
      fieldFeature(hasOthers ? "nameDetail.otherWord" : "nameDetail.onlyName"),
      fieldFeature("fit.side", sideOf() * 5 + levelOf(score)),
      fieldFeature("fit.purity", (way * 3 + purity) * 5 + levelOf(score)),
    );
    return score - 0.15 * purity + (isTellingly ? 0.1 : 0);
  };

  /** A block's heading can say whose a value is, where its own caption says only what it is. */
  const pushScope = (features: number[], token: Token, caption: Token[]): number => {
    const headings = headingsOver(doc, token.phrase);
    const heading = headings.find(({ tokens }) => tokens.some(isTold));
    if (!heading) {
      const rival = headings.at(-1);
      if (rival?.party)
        features.push(
          fieldFeature(
            rival.tokens.some((each) => matchOf(each).described) ? "fit.scope" : "fit.rivalScope",
            depthOf(rival.depth),
          ),
        );
      return 0;
    }
    const score = scoreOf([...heading.tokens, ...caption].map(matchOf));
    features.push(fieldFeature("fit.scope", depthOf(heading.depth) + (heading.party ? 0 : 5)));
    if (heading.party || parts.length > 1) features.push(fieldFeature("fit.withScope", levelOf(score)));
    return heading.party ? score - 0.1 : 0;
  };

  /** The captions of official forms are long and numbered, and a value may stand at the far end of their line or box. */
  const pushLongCaptions = (features: number[], { index, phrase }: Token): number => {
    if (index !== phrase.first || phrase.isProse) return 0;
    const [beside, over] = longCaptionsOf(doc, phrase).map((tokens, way) => {
      if (tokens.length === 0) return 0;
      const matches = tokens.map(matchOf);
      const score = matches.some(({ credits }) => credits) ? scoreOf(matches) : 0;
      const strays = matches.filter(({ stray, rival }) => stray || rival).length;
      if (score >= NAME_STEPS[1])
        features.push(fieldFeature("fit.long", (way * 3 + Math.min(strays, 2)) * 5 + levelOf(score)));
      return score - 0.05 * Math.min(strays, 3);
    });
    return Math.max(beside, over) - 0.2;
  };

  const lastNamed = once(() => {
    let last = -Infinity;
    return doc.tokens.map((token) => {
      const before = last;
      if (matchOf(token).credits) last = token.index;
      return before;
    });
  });

  return (index: number, features: number[]): number => {
    const token = doc.tokens[index];
    const note = noting(features);
    const { left, skipped, above, heading } = captionsAsRead(doc, index);
    const isNamed = (each: Token) => !!matchOf(each).credits;
    const beside = pushMatch(features, "nameLeft", left, () => sideLeft(doc, token, left, skipped));
    note("nameDetail.distant", skipped > 0 && left.some(isNamed));
    note("nameDetail.inSentence", token.phrase.isProse && index - lastNamed()[index] <= SENTENCE);
    note("nameDetail.overBlock", parts.length > 1 && left.length === 0 && heading.some(isNamed));
    // Words beside a figure are that figure's caption.
    const over = above.some(({ term }) => term.hasDigit) ? [] : above;
    const under = pushMatch(features, "nameAbove", over, () => sideAbove(doc, token, over));
    if (beside > 0.4 && skipped === 0) pushGrid(doc, left, token, features);
    if (under > 0.4) pushGrid(doc, over, token, features);
    note("nameDetail.inValue", isNamed(token));
    const scoped = token.phrase.isProse ? 0 : pushScope(features, token, left.length > 0 ? left : over);
    return Math.max(
      beside - 0.1 * skipped - (token.phrase.isProse ? 0.3 : 0),
      under - 0.1,
      scoped,
      pushLongCaptions(features, token),
    );
  };
}

/** The only one (0), the first (1), the last (2) or another (3). */
const placeAmong = (all: number[], one: number) =>
  all.length === 1 ? 0 : one === all[0] ? 1 : one === all.at(-1) ? 2 : 3;

/** The layer of how each candidate's captions match a field, and whether one on the first page clearly does. */
function captionLayer(candidates: Candidates, sense: Sense, matchOf: (token: Token) => WordMatch) {
  const { doc, spans } = candidates;
  const push = captionFeatures(doc, sense, matchOf);
  const byStart = groupedBy(candidates, "first");
  const starts = byStart.firsts.slice(0, -1).map((option) => {
    const { first } = spans[option];
    const features: number[] = [];
    return { first, features, fit: push(first, features) };
  });
  const best = starts.reduce((most, { fit }) => Math.max(most, fit), 0);
  const isBest = (fit: number) => fit > NAME_STEPS[0] && fit > best - 0.06;
  const leaders = starts.filter(({ fit }) => isBest(fit)).map(({ first }) => first);

  const isUnspoken = ({ weight }: Part, at: number) =>
    weight > 0.5 && !doc.tokens.some((token) => matchOf(token).credits?.[at]);

  const layer = layerOver(byStart, (option, features) => {
    const start = starts[byStart.groupOf[option]];
    // Where the name is printed, the value seldom is absent.
    if (!start) {
      features.push(fieldFeature("fit.none", levelOf(best)));
      noting(features)("fit.unspoken", sense.parts.some(isUnspoken));
      return;
    }
    for (const feature of start.features) features.push(feature);
    if (isBest(start.fit)) features.push(fieldFeature("fit.best", placeAmong(leaders, start.first)));
    else if (best > start.fit + 0.3) features.push(fieldFeature("fit.beaten", levelOf(best)));
  });
  const isOnFirstPage = (first: number) => doc.tokens[first].phrase.line.pageIndex === 0;
  return { layer, isCaptionedUpFront: best >= CAPTIONED && leaders.some(isOnFirstPage) };
}

/** How each candidate stands to a field's name: a layer for its captions, and what else takes a closer look. */
export function nameMatch(candidates: Candidates, sense: Sense) {
  const { doc, spans } = candidates;
  const matchOf = wordMatcher(doc, sense);
  const examples = sense.quoted.map((text) => ({ folded: foldText(text), shape: /\d/.test(text) && shapeOf(text) }));
  function pushCloser(option: number, features: number[]): void {
    const span = spans[option];
    const tokens = tokensIn(doc, span);
    const { index, phrase } = tokens[tokens.length - 1];
    const says = (token: Token | undefined) => !!token && (!!matchOf(token).credits || matchOf(token).described);
    const note = noting(features);
    note("fit.after", index < phrase.last && says(doc.tokens[index + 1]));
    note("fit.below", !!phrase.below && doc.tokens.slice(phrase.below.first, phrase.below.last + 1).every(says));
    note(
      "fit.within",
      tokens.slice(1).some((token) => matchOf(token).credits),
    );
    if (examples.length === 0) return;
    const text = spanText(doc, span);
    note(
      "fit.example",
      examples.some(({ folded, shape }) => folded === foldText(text) || shape === shapeOf(text)),
    );
  }
  return { ...captionLayer(candidates, sense, matchOf), pushCloser };
}
