import { heightOf } from "@/lib/documents/geometry";
import type { Holds } from "@/lib/learning/lexicon/concept";
import { CONCEPTS } from "@/lib/learning/lexicon/lexicon";
import type { Phrase, TokenizedDoc } from "@/lib/learning/spans/tokenized-doc";
import { isCurrency } from "@/lib/values/currencies";
import { type Caption, captionsOf, opensWithCaption, possibleCaptionsOf, type Run, trimmed } from "./captions";
import { type Figure, figuresAt, figuresIn, textOf } from "./figures";

export type Pair = { caption: Caption; value: Run; strength: number };

const SHAPES: Partial<Record<Holds, Figure["shape"][]>> = {
  date: ["date"],
  time: ["time"],
  money: ["amount", "number"],
  percent: ["percent"],
  number: ["number", "amount"],
  email: ["email"],
};

export function holdsOf({ concepts }: Caption, how: "holds" | "hints"): Holds[] {
  return concepts.flatMap((concept) => CONCEPTS[concept][how] ?? []);
}

const RIGHT_TO_LEFT = /[\p{sc=Hebrew}\p{sc=Arabic}]/u;
const MOST_VALUE_TOKENS = 24;
/** Enough to be offered, and too little to be ticked. */
const RUNS_ON = 0.4;
/** In fractions of the page's width: words that are further from a caption than this are more likely another column. */
const NEAR = 0.2;

/** The phrase that follows in the direction of a caption's script, past any that has only a sign. */
function phraseAfter(doc: TokenizedDoc, phrase: Phrase, wantsAmount = false): Phrase | undefined {
  const { phrases } = phrase.line;
  const inOrder = RIGHT_TO_LEFT.test(textOf(doc, phrase.first, phrase.last)) ? phrases.toReversed() : phrases;
  const following = inOrder.slice(inOrder.indexOf(phrase) + 1).filter((each) => {
    const text = textOf(doc, each.first, each.last);
    return trimmed(doc, each) && !isCurrency(text);
  });
  // A line of sums may give a count or a rate before its amount.
  const shapeOf = (each?: Phrase) => each && figuresAt(doc)[each.last]?.shape;
  const isCount = ["number", "percent"].includes(shapeOf(following[0]) ?? "");
  return wantsAmount && isCount && shapeOf(following[1]) === "amount" ? following[1] : following[0];
}

/** Forms line their values up, beside captions that are lined up too. */
function isInList(doc: TokenizedDoc, caption: Phrase, value: Phrase): boolean {
  const linesUp = (a: Phrase, b: Phrase) => Math.min(Math.abs(a.x0 - b.x0), Math.abs(a.x1 - b.x1)) < 0.006;
  return [caption.above, caption.below].some((other) => {
    const next = other && captionsOf(doc, other).length > 0 && phraseAfter(doc, other);
    return next && linesUp(other, caption) && linesUp(next, value);
  });
}

/** Or they put a row of captions over a row of values, of which some are figures. */
function isInRow(doc: TokenizedDoc, { line: { phrases } }: Phrase): boolean {
  const overFigure = ({ below }: Phrase) => below && figuresIn(doc, below.first, below.last).length > 0;
  const captions = phrases.filter((each) => captionsOf(doc, each).some(({ rest }) => !rest));
  return captions.length > Math.max(1, phrases.length / 2) && captions.some(overFigure);
}

/** The places where a caption's value may stand, each with its strength. */
function pairsOf(doc: TokenizedDoc, phrase: Phrase, caption: Caption): Pair[] {
  const holds = holdsOf(caption, "holds");
  const expected = [...holds, ...holdsOf(caption, "hints")].flatMap((each) => SHAPES[each] ?? []);
  const needsFigure = holds.length > 0 && holds.every((each) => SHAPES[each]);
  const clarity = 0.2 + 0.35 * Number(caption.hasColon) + 0.3 * caption.known;
  function weigh(value: Run, bonus: number): Pair[] {
    const figures = figuresIn(doc, value.first, value.last);
    if (value.last - value.first >= MOST_VALUE_TOKENS || (needsFigure && figures.length === 0)) return [];
    const isFigure = figures.some(({ first, last }) => value.last - value.first <= last - first + 1);
    const isCount = figures[0]?.shape === "number" && clarity < 0.3;
    const shape = figures.some((each) => expected.includes(each.shape)) ? 0.2 : isFigure && !isCount ? 0.12 : 0;
    return [{ caption, value, strength: Math.min(1, clarity + shape + bonus) }];
  }
  if (caption.rest && caption.runsOn) return weigh(caption.rest, 0).map((pair) => ({ ...pair, strength: RUNS_ON }));
  if (caption.rest) return weigh(caption.rest, phrase.isProse && caption.known === 0 ? -0.24 : 0);

  function inPhrase(each: Phrase, bonus: number): Pair[] {
    const captions = captionsOf(doc, each);
    // Known words without a colon may be a value too, as “Credit card” is.
    const mayBeCaption = opensWithCaption(doc, each);
    if (mayBeCaption && (captions[0].hasColon || captions[0].rest || captions[0].first > each.first)) return [];
    const inner = captions.find(({ first, rest, hasColon }) => first > each.first && (rest || hasColon));
    const value = trimmed(doc, { first: each.first, last: inner ? inner.first - 1 : each.last });
    const endsLine = each.line === phrase.line && each === each.line.phrases.at(-1) && !isInRow(doc, each);
    return value ? weigh(value, bonus - (!mayBeCaption ? 0 : endsLine ? 0.15 : 0.3)) : [];
  }
  const [beside, below] = [phraseAfter(doc, phrase, expected[0] === "amount"), phrase.below];
  const pairs: Pair[] = [];
  if (beside && caption === captionsOf(doc, phrase).at(-1)) {
    const isFar = Math.max(beside.x0 - phrase.x1, phrase.x0 - beside.x1) > NEAR && !figuresAt(doc)[beside.last];
    const isNextHeading =
      !caption.hasColon &&
      isInRow(doc, phrase) &&
      captionsOf(doc, beside).some(({ known, rest }) => known > 0 && !rest);
    if (!isNextHeading)
      pairs.push(...inPhrase(beside, (isInList(doc, phrase, beside) ? 0.11 : 0) - (isFar ? 0.15 : 0)));
  }
  if (below) {
    // Where a value has a caption on its own line, that is the likelier one.
    const left = below.line.phrases[below.line.phrases.indexOf(below) - 1];
    const isTaken = left && opensWithCaption(doc, left) && !captionsOf(doc, left).at(-1)?.rest;
    const isSmallPrint = heightOf(below) > 1.15 * heightOf(phrase);
    pairs.push(...inPhrase(below, (isInRow(doc, phrase) || isSmallPrint ? 0.11 : -0.06) - (isTaken ? 0.25 : 0)));
  }
  return pairs;
}

/** Each caption with the value after it, beside it or under it. A run of words serves only its strongest pair. */
export function pairsIn(doc: TokenizedDoc, phrases: Phrase[]): Pair[] {
  const all = phrases.flatMap((phrase) =>
    possibleCaptionsOf(doc, phrase).flatMap((each) => pairsOf(doc, phrase, each)),
  );
  const used = new Set<number>();
  return all
    .toSorted((a, b) => b.strength - a.strength)
    .filter(({ caption, value }) => {
      if (used.has(caption.first) || used.has(value.first)) return false;
      used.add(caption.first).add(value.first);
      return true;
    });
}
