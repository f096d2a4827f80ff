import { indexBy } from "@/lib/learning/index-by";
import { type Layer, layerOf, type Question } from "@/lib/learning/ranker/question";
import type { Candidates } from "@/lib/learning/spans/candidates";
import { remember, type Sheet } from "@/lib/learning/spans/sheet";
import { tokensIn } from "@/lib/learning/spans/span";
import { captionsOf } from "./captions";
import { Clue, clue, noting, pushSteps } from "./clues";
import { comparisonFeatures, type Sized } from "./comparisons";
import { extentOf, pushContentFeatures, pushExtent } from "./content";
import { pushEndFeatures, pushStartFeatures, pushWideFeatures } from "./context";
import { type Naming, nameFeatures } from "./names";

/** Plain whole numbers are counts, years and codes as often as amounts, so they take no part in comparisons. */
function sizeOf({ spans, keyOf }: Candidates, option: number): number | null {
  const { reading } = spans[option];
  if (!reading) return null;
  if ("date" in reading) return Date.parse(keyOf(option));
  return reading.number.decimals === 2 || reading.number.currency ? reading.number.value : null;
}

const sizedOf = (candidates: Candidates): Sized[] =>
  candidates.spans.flatMap((span, option) => {
    const size = sizeOf(candidates, option);
    return size === null ? [] : [{ span, size }];
  });

/** Makes the function that gives the first token of each place where a candidate's value is printed. */
function mentionFinder({ sheet, spans, keyOf, reading }: Candidates): (option: number) => number[] {
  if (reading.as !== "text") {
    const alike = indexBy(spans.keys(), (option) => [keyOf(option)]);
    return (option) => (alike.get(keyOf(option)) ?? []).map((other) => spans[other].first);
  }
  const places = indexBy(sheet.tokens.keys(), (index) => [sheet.tokens[index].term.folded]);
  return (option) => {
    const words = tokensIn(sheet, spans[option]).map(({ term }) => term.folded);
    const starts = places.get(words[0]) ?? [];
    return starts.filter(
      (at) => at === spans[option].first || words.every((word, i) => sheet.tokens[at + i]?.term.folded === word),
    );
  };
}

const MOST_MENTIONS = 8;

const Mention = { first: 0, last: 1, between: 2, opensPhrase: 3, nearTheEnd: 4 };
/** The share of a document's tokens that comes before its end. */
const BEFORE_THE_END = 0.8;

function pushMentions(sheet: Sheet, first: number, mentions: number[], features: number[]): void {
  pushSteps(features, Clue.repeats, mentions.length, [1, 2, 3, 5, 9]);
  const note = noting(features, Clue.mention);
  if (mentions.length > 1)
    note(mentions[0] === first ? Mention.first : mentions.at(-1) === first ? Mention.last : Mention.between);
  const others = mentions.filter((at) => at !== first).map((at) => sheet.tokens[at]);
  if (others.some(({ index, phrase }) => index === phrase.first && !phrase.isProse)) note(Mention.opensPhrase);
  if (others.some(({ index }) => index > BEFORE_THE_END * sheet.tokens.length)) note(Mention.nearTheEnd);
  const beside = others.length > MOST_MENTIONS ? [] : others.flatMap(({ index }) => captionsOf(sheet, index).left);
  for (const symbol of new Set(beside.map(({ term }) => term.symbol))) features.push(clue(Clue.elsewhere, symbol));
}

const OPENING_TOKENS = 150;

/** Whether a document has a value at all often follows from what sort of document its first words say it is. */
function noneFeatures({ tokens }: Sheet): number[] {
  const words = tokens.slice(0, OPENING_TOKENS).filter(({ term }) => term.isWord);
  return [clue(Clue.none), ...new Set(words.map(({ term }) => clue(Clue.documentWord, term.symbol)))];
}

function sharedQuestion(candidates: Candidates): Required<Question> {
  const { sheet, spans, reading } = candidates;
  const layer = (keyOf: (option: number) => number, push: (key: number, features: number[]) => void) =>
    spanLayer(candidates, keyOf, push);
  const layers = [
    layer(
      (option) => spans[option].first,
      (first, features) => pushStartFeatures(sheet, first, features),
    ),
    layer(
      (option) => spans[option].last,
      (last, features) => pushEndFeatures(sheet, last, features),
    ),
  ];
  if (reading.as === "date" || reading.as === "number") {
    const compare = comparisonFeatures(sheet, sizedOf(candidates), reading.as);
    layers.push(
      layer(
        (option) => option,
        (option, features) => compare(spans[option], features),
      ),
    );
  } else layers.push(layer((option) => extentOf(sheet, spans[option]), pushExtent));

  const mentionsOf = mentionFinder(candidates);
  const known = new Map([[spans.length, noneFeatures(sheet)]]);
  const closerLook = (option: number) => {
    let features = known.get(option);
    if (!features) {
      const span = spans[option];
      features = [];
      pushContentFeatures(sheet, span, features);
      pushWideFeatures(sheet, sheet.tokens[span.first], sheet.tokens[span.last], features);
      pushMentions(sheet, span.first, mentionsOf(option), features);
      known.set(option, features);
    }
    return features;
  };
  return { size: spans.length + 1, layers, closerLook, none: spans.length };
}

/** A layer whose features follow from one number of each span. The last option, "none", has none. */
function spanLayer(
  { spans }: Candidates,
  keyOf: (option: number) => number,
  push: (key: number, features: number[]) => void,
) {
  return layerOf(
    spans.length + 1,
    (option, features) => option < spans.length && push(keyOf(option), features),
    (option) => (option < spans.length ? keyOf(option) + 1 : 0),
  );
}

/** Marks the largest of the amounts that follow the field's name, wherever else it is printed. */
function largestNamedLayer(candidates: Candidates, { features, starts, bagOf }: Layer): Layer {
  const sizes = candidates.spans.map((_, option) => sizeOf(candidates, option));
  const isNamed = (option: number) =>
    features.subarray(starts[bagOf[option]], starts[bagOf[option] + 1]).includes(clue(Clue.nameLeft, 1));
  const largest = sizes.reduce<number>(
    (most, size, option) => (size !== null && size > most && isNamed(option) ? size : most),
    -Infinity,
  );
  return spanLayer(
    candidates,
    (option) => Number(sizes[option] === largest),
    (isLargest, all) => isLargest && all.push(clue(Clue.largestNamed)),
  );
}

/** Which of the candidates is the value of the field so named? The option after the last span is "none of them". */
export function spanQuestion(candidates: Candidates, naming: Naming): Required<Question> {
  const { sheet, spans, id } = candidates;
  return remember(sheet, `question ${id} ${JSON.stringify(naming)}`, () => {
    const shared = remember(sheet, `question ${id}`, () => sharedQuestion(candidates));
    const names = spanLayer(candidates, (option) => spans[option].first, nameFeatures(sheet, naming));
    const amounts = candidates.reading.as === "number" ? [largestNamedLayer(candidates, names)] : [];
    return { ...shared, layers: [...shared.layers, names, ...amounts] };
  });
}
