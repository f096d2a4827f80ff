import { memoize } from "es-toolkit";
import { indexBy } from "@/lib/learning/index-by";
import { type Layer, layerOf, type Query } from "@/lib/learning/ranker/query";
import { fieldFeature, noting, pushSteps } from "@/lib/learning/registry/registry";
import type { Candidates } from "@/lib/learning/spans/candidates";
import { isMostlyProse } from "@/lib/learning/spans/passages";
import { spanText, tokensIn } from "@/lib/learning/spans/span";
import { remember, type TokenizedDoc } from "@/lib/learning/spans/tokenized-doc";
import { captionsOf } from "./captions";
import { comparisonFeatures, type Sized } from "./comparisons";
import { extentOf, pushContentFeatures, pushExtent } from "./content";
import { pushEndFeatures, pushStartFeatures, pushWideFeatures } from "./context";
import { pushEntityEdge, pushEntityFeatures } from "./entities";
import { pushCaptionMeanings, pushValueMeanings } from "./meanings";
import { nameMatch } from "./name-match";
import { listLayer } from "./prose/list-layer";
import { passageLayers } from "./prose/passage-layers";
import type { Sense } from "./sense";
import { pushStandingEnd, pushStandingStart, pushStandingWithin } from "./standing";

/** Plain whole numbers are counts, years and codes as often as amounts, so they take no part in comparisons. */
function sizeOf({ spans, keyOf }: Candidates, option: number): number | null {
  const { parsed } = spans[option];
  if (!parsed) return null;
  if ("date" in parsed) return Date.parse(keyOf(option));
  return parsed.number.decimals === 2 || parsed.number.currency ? parsed.number.value : null;
}

const sizedOf = (candidates: Candidates): Sized[] =>
  candidates.spans.flatMap((span, option) => {
    const size = sizeOf(candidates, option);
    return size === null ? [] : [{ span, size }];
  });

/** Makes the function that gives the first token of each place where a candidate's value is printed. */
function mentionFinder({ doc, spans, keyOf, type }: Candidates): (option: number) => number[] {
  if (type.as !== "text") {
    const alike = indexBy(spans.keys(), (option) => [keyOf(option)]);
    return (option) => (alike.get(keyOf(option)) ?? []).map((other) => spans[other].first);
  }
  const places = indexBy(doc.tokens.keys(), (index) => [doc.tokens[index].term.folded]);
  return (option) => {
    const words = tokensIn(doc, spans[option]).map(({ term }) => term.folded);
    const starts = places.get(words[0]) ?? [];
    return starts.filter(
      (at) => at === spans[option].first || words.every((word, i) => doc.tokens[at + i]?.term.folded === word),
    );
  };
}

const MOST_MENTIONS = 8;

/** The share of a document's tokens that comes before its end. */
const BEFORE_THE_END = 0.8;

function pushMentions(doc: TokenizedDoc, first: number, mentions: number[], features: number[]): void {
  pushSteps(features, "repeats", mentions.length, [1, 2, 3, 5, 9]);
  const note = noting(features);
  if (mentions.length > 1)
    note(mentions[0] === first ? "mention.first" : mentions.at(-1) === first ? "mention.last" : "mention.between");
  const others = mentions.filter((at) => at !== first).map((at) => doc.tokens[at]);
  if (others.some(({ index, phrase }) => index === phrase.first && !phrase.isProse)) note("mention.opensPhrase");
  if (others.some(({ index }) => index > BEFORE_THE_END * doc.tokens.length)) note("mention.nearTheEnd");
  const beside = others.length > MOST_MENTIONS ? [] : others.flatMap(({ index }) => captionsOf(doc, index).left);
  for (const symbol of new Set(beside.map(({ term }) => term.symbol))) features.push(fieldFeature("elsewhere", symbol));
}

const OPENING_TOKENS = 150;

/** Whether a document has a value at all often follows from what sort of document its first words say it is. */
function noneFeatures({ tokens }: TokenizedDoc): number[] {
  const words = tokens.slice(0, OPENING_TOKENS).filter(({ term }) => term.isWord);
  return [fieldFeature("none"), ...new Set(words.map(({ term }) => fieldFeature("documentWord", term.symbol)))];
}

function sharedQuery(candidates: Candidates): Required<Query> {
  const { doc, spans, type } = candidates;
  const layer = (keyOf: (option: number) => number, push: (key: number, features: number[]) => void) =>
    spanLayer(candidates, keyOf, push);
  const layers = [
    layer(
      (option) => spans[option].first,
      (first, features) => {
        pushStartFeatures(doc, first, features);
        pushEntityEdge(doc, "starts", first, features);
        pushCaptionMeanings(doc, first, features);
        pushStandingStart(doc, first, features);
      },
    ),
    layer(
      (option) => spans[option].last,
      (last, features) => {
        pushEndFeatures(doc, last, features);
        pushEntityEdge(doc, "ends", last, features);
        pushStandingEnd(doc, last, features);
      },
    ),
  ];
  if (type.as === "date" || type.as === "number") {
    const compare = comparisonFeatures(doc, sizedOf(candidates), type.as);
    layers.push(
      layer(
        (option) => option,
        (option, features) => compare(spans[option], features),
      ),
    );
  } else layers.push(layer((option) => extentOf(doc, spans[option]), pushExtent));

  const mentionsOf = mentionFinder(candidates);
  const known = new Map([[spans.length, noneFeatures(doc)]]);
  const closerLook = (option: number) => {
    let features = known.get(option);
    if (!features) {
      const span = spans[option];
      features = [];
      pushContentFeatures(doc, span, features);
      pushEntityFeatures(doc, span, features);
      pushValueMeanings(doc, tokensIn(doc, span), features);
      pushStandingWithin(doc, tokensIn(doc, span), spanText(doc, span), features);
      pushWideFeatures(doc, doc.tokens[span.first], doc.tokens[span.last], features);
      pushMentions(doc, span.first, mentionsOf(option), features);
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
    features.subarray(starts[bagOf[option]], starts[bagOf[option] + 1]).includes(fieldFeature("nameLeft", 1));
  const largest = sizes.reduce<number>(
    (most, size, option) => (size !== null && size > most && isNamed(option) ? size : most),
    -Infinity,
  );
  return spanLayer(
    candidates,
    (option) => Number(sizes[option] === largest),
    (isLargest, all) => isLargest && all.push(fieldFeature("largestNamed")),
  );
}

/** Whether most lines of the first page are in several parts. */
function opensWithForm({ lines }: TokenizedDoc): boolean {
  const first = lines.filter(({ pageIndex }) => pageIndex === 0);
  return 2 * first.filter(({ phrases }) => phrases.length > 1).length > first.length;
}

/** Which of the candidates is the value of the field so named? The option after the last span is "none of them". */
export function spanQuery(candidates: Candidates, naming: Sense): Required<Query> {
  const { doc, spans, id } = candidates;
  return remember(doc, `query ${id} ${JSON.stringify(naming)}`, () => {
    const shared = remember(doc, `query ${id}`, () => sharedQuery(candidates));
    const { layer: names, pushCloser, isCaptionedUpFront } = nameMatch(candidates, naming);
    const amounts = candidates.type.as === "number" ? [largestNamedLayer(candidates, names)] : [];
    const closerLook = memoize((option: number) => {
      const features = shared.closerLook(option).slice();
      if (option < spans.length) pushCloser(option, features);
      return features;
    });
    // The conditions that follow a form speak of its entries, and do not state them.
    const isFormEntry = isCaptionedUpFront && opensWithForm(doc);
    const passages = isMostlyProse(doc) && !isFormEntry ? passageLayers(candidates, naming) : [];
    const lists = "inLists" in candidates.type ? [listLayer(candidates, naming)] : [];
    return { ...shared, layers: [...shared.layers, names, ...amounts, ...passages, ...lists], closerLook };
  });
}
