import { memoize } from "es-toolkit";
import { indexBy } from "@/lib/learning/index-by";
import { type Layer, pushBag, type Query } from "@/lib/learning/ranker/query";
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
import { sharedEdgeLayer, spanLayer } from "./span-layers";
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

/** For each token, where its word first stands, and where it stands next or else -1. */
const placesOfWords = (doc: TokenizedDoc) =>
  remember(doc, "places of words", () => {
    const { tokens } = doc;
    const firsts = new Map<string, number>();
    const nextPlace = new Int32Array(tokens.length);
    for (let at = tokens.length - 1; at >= 0; at--) {
      nextPlace[at] = firsts.get(tokens[at].term.folded) ?? -1;
      firsts.set(tokens[at].term.folded, at);
    }
    return { nextPlace, firstPlace: new Int32Array(tokens.map(({ term }) => firsts.get(term.folded) ?? -1)) };
  });

/** Makes the function that gives the first token of each place where a candidate's value is printed. */
function mentionFinder({ doc, spans, keyOf, type }: Candidates): (option: number) => number[] {
  if (type.as !== "text") {
    const alike = indexBy(spans.keys(), (option) => [keyOf(option)]);
    return (option) => (alike.get(keyOf(option)) ?? []).map((other) => spans[other].first);
  }
  const { firstPlace, nextPlace } = placesOfWords(doc);
  return (option) => {
    const words = tokensIn(doc, spans[option]).map(({ term }) => term.folded);
    const isAt = (at: number) => words.every((word, i) => doc.tokens[at + i]?.term.folded === word);
    const { first } = spans[option];
    const starts: number[] = [];
    for (let at = firstPlace[first]; at >= 0; at = nextPlace[at]) if (at === first || isAt(at)) starts.push(at);
    return starts;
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

function comparisonLayer(candidates: Candidates, as: "date" | "number"): Layer {
  const compare = comparisonFeatures(candidates.doc, sizedOf(candidates), as);
  return spanLayer(
    candidates,
    (option) => option,
    (option, features) => compare(candidates.spans[option], features),
  );
}

function extentLayer(candidates: Candidates): Layer {
  const extentAt = (option: number) => extentOf(candidates.doc, candidates.spans[option]);
  return spanLayer(candidates, extentAt, (option, features) => pushExtent(extentAt(option), features));
}

function sharedQuery(candidates: Candidates): Required<Query> {
  const { doc, spans, type } = candidates;
  const layers = [
    sharedEdgeLayer(candidates, "first", (first, features) => {
      pushStartFeatures(doc, first, features);
      pushEntityEdge(doc, "starts", first, features);
      pushCaptionMeanings(doc, first, features);
      pushStandingStart(doc, first, features);
    }),
    sharedEdgeLayer(candidates, "last", (last, features) => {
      pushEndFeatures(doc, last, features);
      pushEntityEdge(doc, "ends", last, features);
      pushStandingEnd(doc, last, features);
    }),
    type.as === "date" || type.as === "number" ? comparisonLayer(candidates, type.as) : extentLayer(candidates),
  ];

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
      // A copy has no room to spare.
      known.set(option, features.slice());
    }
    return features;
  };
  return { size: spans.length + 1, layers, closerLook, none: spans.length };
}

/** Marks the largest of the amounts that follow the field's name, wherever else it is printed. */
function largestNamedLayer(candidates: Candidates, names: Layer): Layer {
  const sizes = candidates.spans.map((_, option) => sizeOf(candidates, option));
  const isNamed = (option: number) => {
    const features: number[] = [];
    pushBag(names, names.bagOf[option], features);
    return features.includes(fieldFeature("nameLeft", 1));
  };
  const largest = sizes.reduce<number>(
    (most, size, option) => (size !== null && size > most && isNamed(option) ? size : most),
    -Infinity,
  );
  return spanLayer(
    candidates,
    (option) => Number(sizes[option] === largest),
    (option, all) => sizes[option] === largest && all.push(fieldFeature("largestNamed")),
  );
}

/** Whether most lines of the first page are in several parts. */
function opensWithForm({ lines }: TokenizedDoc): boolean {
  const first = lines.filter(({ pageIndex }) => pageIndex === 0);
  return 2 * first.filter(({ phrases }) => phrases.length > 1).length > first.length;
}

/**
 * Which of the candidates is the value of the field so named? The option after the last span is "none of them".
 * Each closer look is a new array.
 */
export function spanQuery(candidates: Candidates, naming: Sense): Required<Query> {
  const { doc, spans, id } = candidates;
  return remember(doc, `query ${id} ${JSON.stringify(naming)}`, () => {
    const shared = remember(doc, `query ${id}`, () => sharedQuery(candidates));
    const { layer: names, pushCloser, isCaptionedUpFront } = nameMatch(candidates, naming);
    const amounts = candidates.type.as === "number" ? [largestNamedLayer(candidates, names)] : [];
    const closerToName = memoize((option: number) => {
      const features: number[] = [];
      if (option < spans.length) pushCloser(option, features);
      return features.slice();
    });
    const closerLook = (option: number) => shared.closerLook(option).concat(closerToName(option));
    // The conditions that follow a form speak of its entries, and do not state them.
    const isFormEntry = isCaptionedUpFront && opensWithForm(doc);
    const passages = isMostlyProse(doc) && !isFormEntry ? passageLayers(candidates, naming) : [];
    const lists = "inLists" in candidates.type ? [listLayer(candidates, naming)] : [];
    return { ...shared, layers: [...shared.layers, names, ...amounts, ...passages, ...lists], closerLook };
  });
}
