import { maxBy } from "es-toolkit";
import type { Holds } from "@/lib/learning/lexicon/concept";
import { CONCEPTS } from "@/lib/learning/lexicon/lexicon";
import { spanText } from "@/lib/learning/spans/span";
import type { Phrase, TokenizedDoc } from "@/lib/learning/spans/tokenized-doc";
import { isCurrency } from "@/lib/values/currencies";
import { addressesOf } from "./addresses";
import { type Caption, captionsOf, opensWithCaption, type Run, trimmed } from "./captions";
import { type Figure, figuresAt, figuresIn, kindOfFigure, textOf } from "./figures";
import { nameFrom, type Sighting } from "./proposal";

export type Pair = { caption: Caption; value: Run; strength: number };

const SHAPES: Partial<Record<Holds, Figure["shape"][]>> = {
  date: ["date"],
  time: ["time"],
  money: ["amount", "number"],
  percent: ["percent"],
  number: ["number", "amount"],
  email: ["email"],
};

function holdsOf({ concepts }: Caption, how: "holds" | "hints"): Holds[] {
  return concepts.flatMap((concept) => CONCEPTS[concept][how] ?? []);
}

const RIGHT_TO_LEFT = /[\p{sc=Hebrew}\p{sc=Arabic}]/u;
const MOST_VALUE_TOKENS = 16;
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

function pairOf(doc: TokenizedDoc, phrase: Phrase, caption: Caption): Pair | undefined {
  const expected = [...holdsOf(caption, "holds"), ...holdsOf(caption, "hints")].flatMap((each) => SHAPES[each] ?? []);
  const holds = holdsOf(caption, "holds");
  const needed = holds.every((each) => SHAPES[each]) ? holds : [];
  const clarity = 0.2 + 0.35 * Number(caption.hasColon) + 0.3 * caption.known;
  function weigh(value: Run, bonus: number, isNear = true): Pair {
    const figure = figuresAt(doc)[value.first] ?? figuresAt(doc)[value.last];
    const isFigure = figure !== undefined && value.last - value.first <= figure.last - figure.first + 1;
    const fits = figuresIn(doc, value.first, value.last).some(({ shape }) => expected.includes(shape));
    const isLong = value.last - value.first >= MOST_VALUE_TOKENS;
    const shape = fits ? 0.2 : isFigure ? 0.12 : isNear ? 0 : -0.15;
    const isMisfit = needed.length > 0 && figuresIn(doc, value.first, value.last).length === 0;
    const isBare = !caption.hasColon && caption.known === 0 && figure?.shape === "number";
    return { caption, value, strength: isLong || isMisfit || isBare ? 0 : Math.min(1, clarity + shape + bonus) };
  }
  if (caption.rest) return weigh(caption.rest, phrase.isProse && caption.known === 0 ? -0.3 : 0);

  const upToCaption = (each: Phrase): Run => {
    const inner = captionsOf(doc, each).find(({ first }) => first > each.first);
    return trimmed(doc, { first: each.first, last: inner ? inner.first - 1 : each.last }) ?? each;
  };
  const isFree = (each?: Phrase | null): each is Phrase => !!each && !opensWithCaption(doc, each);
  const [beside, below] = [phraseAfter(doc, phrase, expected[0] === "amount"), phrase.below];
  const options: Pair[] = [];
  if (caption === captionsOf(doc, phrase).at(-1) && isFree(beside)) {
    const gap = Math.max(beside.x0 - phrase.x1, phrase.x0 - beside.x1);
    // Forms line their values up, beside captions that are lined up too.
    const isInList = [phrase.above, phrase.below].some((other) => {
      const next = other && captionsOf(doc, other).length > 0 && phraseAfter(doc, other);
      return next && Math.abs(other.x0 - phrase.x0) < 0.005 && Math.abs(next.x0 - beside.x0) < 0.005;
    });
    options.push(weigh(upToCaption(beside), isInList ? 0.05 : 0, gap < NEAR));
  }
  if (isFree(below)) {
    // A figure under a caption belongs to the caption on its own line, if there is one.
    const left = below.line.phrases[below.line.phrases.indexOf(below) - 1];
    const isTaken = left && opensWithCaption(doc, left) && !captionsOf(doc, left).at(-1)?.rest;
    const isInRow = phrase.line.phrases.length > 1 && phrase.line.phrases.every((each) => captionsOf(doc, each)[0]);
    if (!isTaken) options.push(weigh(upToCaption(below), isInRow ? 0.02 : -0.06));
  }
  return maxBy(options, ({ strength }) => strength);
}

/** Each caption with the value after it, beside it or under it. A run of words serves only its strongest pair. */
export function pairsIn(doc: TokenizedDoc, phrases: Phrase[]): Pair[] {
  const all = phrases.flatMap((phrase) => captionsOf(doc, phrase).flatMap((each) => pairOf(doc, phrase, each) ?? []));
  const used = new Set<number>();
  return all
    .toSorted((a, b) => b.strength - a.strength)
    .filter(({ caption, value }) => {
      if (used.has(caption.first) || used.has(value.first)) return false;
      used.add(caption.first).add(value.first);
      return true;
    });
}

/** What a pair states. That may be several things: the two ends of a period, a date and its time, a tax and its rate. */
export function sightingsOf(doc: TokenizedDoc, { caption, value, strength }: Pair): Sighting[] {
  const printed = textOf(doc, caption.first, caption.last);
  const name = nameFrom(printed.replace(/\(.*\)|@?\s?[\d.,]+\s?%/g, "")) || nameFrom(printed);
  const base = { name, strength, caption: printed, at: value.first };
  const of = (figure: Figure, suffix = "", weight = 1): Sighting => ({
    ...base,
    name: name + suffix,
    kind: kindOfFigure(figure),
    value: figure.value,
    at: figure.first,
    strength: strength * weight,
  });
  const figures = figuresIn(doc, value.first, value.last);
  const having = (shape: Figure["shape"]) => figures.filter((figure) => figure.shape === shape);
  const words = value.last - value.first + 1 - figures.reduce((sum, { first, last }) => sum + last - first + 1, 0);
  const [dates, [time], [amount]] = [having("date"), having("time"), having("amount")];
  const rate = figuresIn(doc, caption.first, caption.last).find(({ shape }) => shape === "percent");
  const rates = rate ? [of(rate, "_rate", 0.8)] : [];

  const address = addressesOf(doc).find(({ first }) => first === value.first);
  if (address) return [{ ...base, kind: "text", value: spanText(doc, address).replace(/,?\n/g, ", ") }];
  if (dates.length === 2 && words <= 3) return [of(dates[0], "_start"), of(dates[1], "_end")];
  if (dates.length === 1 && words <= 2) return [of(dates[0]), ...(time ? [of(time, "_time", 0.7)] : [])];
  const isCode = holdsOf(caption, "holds").some((holds) => ["code", "phone", "taxId", "postcode"].includes(holds));
  if (amount && words <= 2 && !isCode) return [of(amount), ...rates];
  const isCount = figures[0]?.shape === "number";
  const isWhole = figures.length === 1 && (words === 0 || (words === 1 && isCount && figures[0].first === value.first));
  if (isWhole && !(isCode && isCount)) {
    const isMoney = isCount && [...holdsOf(caption, "holds"), ...holdsOf(caption, "hints")].includes("money");
    return [{ ...of(figures[0]), ...(isMoney && { kind: "amount" as const }) }, ...rates];
  }
  return [{ ...base, kind: "text", value: textOf(doc, value.first, value.last) }];
}
