import { maxBy, round, sum, sumBy } from "es-toolkit";
import type { LearnerSettings, Writing } from "@/lib/config/learner-settings";
import { reasonsFor } from "@/lib/learning/features/explain";
import { priorFor } from "@/lib/learning/features/prior";
import { senseOf } from "@/lib/learning/features/sense";
import type { Example } from "@/lib/learning/found";
import { agreed, learnConventions, orderShownBy } from "@/lib/learning/notation/conventions";
import { FeatureIndex } from "@/lib/learning/ranker/feature-index";
import { featuresOf } from "@/lib/learning/ranker/query";
import { averageRankers, weigh } from "@/lib/learning/ranker/rank";
import { trainRanker } from "@/lib/learning/ranker/train";
import { definitionOf } from "@/lib/learning/registry/registry";
import type { Candidates, CandidateType } from "@/lib/learning/spans/candidates";
import { locate } from "@/lib/learning/spans/locate";
import { tokenize } from "@/lib/learning/spans/tokenized-doc";
import type { ValueField } from "@/lib/schema/schema";
import type { Target } from "@/lib/schema/targets";
import { isBlank, type Json, type Scalar } from "@/lib/values/json";
import { chooseCandidateType, chooseHolds } from "./choose-candidate-type";
import { learnCustoms } from "./customs";
import { describedWriting } from "./described-writing";
import { type FieldModel, fieldQuery, type Memory } from "./field-model";
import { fixedWordsOf } from "./fixed-words";
import { patternedCandidates, patternsIn, withMatchWeight } from "./patterned-candidates";
import { layoutOf, neighboursOf, type Precedent, placesOf } from "./precedents";
import { learnQualifier } from "./qualifiers";
import { type Seen, seenSpelling } from "./seen-values";
import { learnWriting, type Pair, printedOf, write } from "./writing";

/** A labelled document, with the candidates that read as each of its labels. */
type LabelledDoc = { candidates: Candidates; own: string[]; found: Located[]; precedent: Precedent };
type Located = { label: Scalar; options: number[] };

/** Each document also teaches, this strongly, that without its value no other candidate would do. */
const WITHOUT_VALUE = 0.2;
/** Balanced lies below 1 because a value in a new document scores lower than those that were learned from. */
const BLANK_BIAS = { never: 0, rarely: 0.12, balanced: 0.4, readily: 1.5 };

/** A weight that the prior already has rests on many documents, so a few labels may move it only this much as far. */
const FREEDOM_IN_PRIOR = 0.5;

/** One strong feature keeps a ranker from learning the rest, so two of the three must do without some. */
const VIEWS = [{}, { wording: 0 }, { layout: 0, position: 0, memory: 0 }];

const labelsIn = (value: Json): Scalar[] =>
  [value].flat().filter((item): item is Scalar => !isBlank(item) && typeof item !== "object");

/** Each distinct item with its count, commonest first. */
export function commonest<T>(items: T[]): [T, number][] {
  const counts = new Map<T, number>();
  for (const item of items) counts.set(item, (counts.get(item) ?? 0) + 1);
  return [...counts].sort((a, b) => b[1] - a[1]);
}

function growthOf(lengths: number[]): number[] {
  const usual = (sum(lengths) + 1) / (lengths.length + 1);
  return Array.from({ length: Math.max(0, ...lengths) + 1 }, (_, length) => {
    const [longer, same] = [lengths.filter((other) => other > length), lengths.filter((other) => other === length)];
    return round((longer.length / usual + 1) / (same.length + 1), 3);
  });
}

/** Scans are misread. A text layer is not, so there the labels' spelling is taken only if they show that it helps. */
function spellingFor(places: (Pair & { own: string[] })[], writing: Writing, seen: Seen): FieldModel["spelling"] {
  const gain = sumBy(places, ({ printed, label, own }) => {
    const text = write(printed, writing);
    return Number((seenSpelling(seen, text, own) ?? text) === label) - Number(text === label);
  });
  return gain > 0 ? "always" : "in scans";
}

function locateLabels(examples: Example[], type: CandidateType, settings: LearnerSettings): LabelledDoc[] {
  return examples.flatMap(({ pages, value }) => {
    const candidates = patternedCandidates(tokenize(pages), type, patternsIn(settings));
    const own = labelsIn(value);
    const found = own
      .map((label) => ({ label, options: locate(candidates, label) }))
      .filter(({ options }) => options.length > 0);
    // A label that is nowhere on the page says nothing about where values stand.
    if (found.length === 0 && own.length > 0) return [];
    const places = placesOf(
      candidates,
      found.map(({ options }) => options),
    );
    const [first] = found;
    const { doc, spans } = candidates;
    const dayOrder =
      first && !settings.dayOrder
        ? orderShownBy({ doc, parsed: spans[first.options[0]].parsed, label: first.label })
        : null;
    return [{ candidates, own: own.map(String), found, precedent: { layout: layoutOf(doc), places, dayOrder } }];
  });
}

function memoryOf(examples: Example[], labelled: LabelledDoc[], { as }: CandidateType): Memory {
  const texts =
    as === "text" || as === "code" ? examples.flatMap(({ value }) => [...new Set(labelsIn(value).map(String))]) : [];
  return {
    seen: commonest(texts),
    fixedWords: fixedWordsOf(as === "text" ? labelled.map(({ candidates }) => candidates.doc) : []),
    precedents: labelled.map(({ precedent }) => precedent),
  };
}

/** Learns a single value, or a list of plain values whose items are like `field`. With no examples, names alone guide it. */
export function learnField(options: {
  target: Target;
  field: ValueField;
  settings: LearnerSettings;
  examples: Example[];
}): FieldModel {
  const { target, field, settings, examples } = options;
  const isList = target.field.kind === "list";
  const about = target.field.description ?? field.description ?? "";
  const named = senseOf(target.names, about);
  const sense = field.kind === "percent" ? { ...named, holds: field.kind } : named;
  const labels = examples.flatMap(({ value }) => labelsIn(value));
  const type = chooseCandidateType({ field, naming: sense, labels, settings, isList });
  const labelled = locateLabels(examples, type, settings);
  const memory = memoryOf(examples, labelled, type);
  const located = labelled.flatMap(({ candidates, found }) => found.map(({ options }) => ({ candidates, options })));
  const naming = { ...sense, holds: chooseHolds(sense.holds, type, located) };
  const prior = priorFor(naming, type, labelled.length);

  const training = labelled.map((each) => {
    const { candidates, own, found, precedent } = each;
    const neighbours = neighboursOf(
      memory.precedents.filter((other) => other !== precedent),
      candidates.doc,
    );
    const query = fieldQuery({ candidates, naming, memory, neighbours, own });
    const noneWeight = isList || own.length === 0 ? 1 : WITHOUT_VALUE;
    return { ...each, query, answers: found.map(({ options }) => options), noneWeight };
  });
  const { flexibility = 1, trust = {} } = settings;
  const inPrior = new FeatureIndex(prior.features);
  const train = (views: typeof trust) =>
    trainRanker(training, {
      prior: settings.candidates ? withMatchWeight(prior) : prior,
      deviationOf: (feature) => {
        const { deviation = 1, group } = definitionOf(feature);
        const freedom = flexibility * (inPrior.find(feature) >= 0 ? FREEDOM_IN_PRIOR : 1);
        return deviation * freedom * (group ? (trust[group] ?? 1) * (views[group] ?? 1) : 1);
      },
    });
  const ranker = settings.ensemble === false || training.length === 0 ? train({}) : averageRankers(VIEWS.map(train));

  const dayOrder = settings.dayOrder ?? agreed(memory.precedents.flatMap((past) => past.dayOrder ?? [])) ?? null;
  const sightings = training.flatMap((example) =>
    example.found.map(({ label, options }) => {
      const option = maxBy(options.slice(0, 12), (at) => weigh(ranker, featuresOf(example.query, at))) ?? options[0];
      const { doc, spans } = example.candidates;
      return { ...example, option, doc, parsed: spans[option].parsed, label };
    }),
  );
  const conventions = learnConventions(sightings);
  // In “VAT (20%)”, the brackets are no minus sign.
  if (naming.holds === "percent")
    conventions.signs = { brackets: "positive", aside: "positive", dash: "positive", ...conventions.signs };
  const qualifier = type.as === "quantity" ? learnQualifier(sightings) : undefined;
  const places = sightings.map(({ candidates, query, precedent, own, option, label }) => ({
    printed: printedOf(candidates.doc, candidates.spans[option], {
      dayOrder: precedent.dayOrder ?? dayOrder,
      conventions,
    }),
    label: String(label).replace(qualifier?.words ?? "", ""),
    own,
    reasons: reasonsFor(ranker, candidates, query, option).slice(0, 2),
  }));
  const writing = learnWriting(places, settings.write, describedWriting(field, target.names.join(" "), about, naming));
  const blanks = labelled.filter(({ own }) => own.length === 0).length;

  const model: FieldModel = {
    naming,
    type,
    ...(patternsIn(settings) && { patterns: patternsIn(settings) }),
    ranker,
    memory,
    growth: isList ? growthOf(labelled.map(({ own }) => own.length)) : null,
    asNumber: field.type !== undefined,
    writing: type.as === "kind" && type.converts ? {} : writing,
    dayOrder,
    conventions,
    ...(qualifier && { qualifier }),
    ...(!isList && { customs: learnCustoms(sightings) }),
    spelling: spellingFor(places, writing, memory.seen),
    mends: true,
    blankShare: isList ? 1 : (blanks + 0.2) / (blanks + 0.2 + WITHOUT_VALUE * (labelled.length - blanks)),
    blankBias: BLANK_BIAS.balanced,
    labels: labels.length,
    located: places.length,
    reasons: commonest(places.flatMap(({ reasons }) => reasons))
      .slice(0, 4)
      .map(([sentence]) => sentence),
  };
  return adjustField(model, settings);
}

/** The model under the settings that training does not depend on. */
export const adjustField = (model: FieldModel, { blanks, spelling = model.spelling }: LearnerSettings): FieldModel => ({
  ...model,
  spelling,
  blankBias: blanks ? BLANK_BIAS[blanks] : model.blankBias,
});
