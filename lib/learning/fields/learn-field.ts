import { maxBy, round, sum, sumBy } from "es-toolkit";
import type { LearnerSettings, Writing } from "@/lib/config/learner-settings";
import { definitionOf } from "@/lib/learning/features/clues";
import { cluesFor } from "@/lib/learning/features/explain";
import { namingOf } from "@/lib/learning/features/names";
import { priorFor } from "@/lib/learning/features/prior";
import type { Example } from "@/lib/learning/found";
import { agreed, learnConventions, orderShownBy } from "@/lib/learning/notation/conventions";
import { featuresOf } from "@/lib/learning/ranker/question";
import { averageRankers, weigh } from "@/lib/learning/ranker/rank";
import { trainRanker } from "@/lib/learning/ranker/train";
import { type Candidates, candidatesOf, type Reading } from "@/lib/learning/spans/candidates";
import { locate } from "@/lib/learning/spans/locate";
import { sheetOf } from "@/lib/learning/spans/sheet";
import type { ValueField } from "@/lib/schema/schema";
import type { Target } from "@/lib/schema/targets";
import { isBlank, type Json, type Scalar } from "@/lib/values/json";
import { chooseReading } from "./choose-reading";
import { learnCustoms } from "./customs";
import { type FieldModel, fieldQuestion, type Memory } from "./field-model";
import { fixedWordsOf } from "./fixed-words";
import { layoutOf, neighboursOf, type Precedent, placesOf } from "./precedents";
import { type Seen, seenSpelling } from "./seen-values";
import { learnWriting, type Pair, printedOf, write } from "./writing";

/** A labelled document, with the candidates that read as each of its labels. */
type Study = { candidates: Candidates; own: string[]; found: Located[]; precedent: Precedent };
type Located = { label: Scalar; options: number[] };

/** Each document also teaches, this strongly, that without its value no other candidate would do. */
const WITHOUT_VALUE = 0.2;
/** Balanced lies below 1 because a value in a new document scores lower than those that were learned from. */
const BLANK_BIAS = { never: 0, rarely: 0.12, balanced: 0.4, readily: 1.5 };

/** One strong clue keeps a ranker from learning the rest, so two of the three must do without some. */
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

function studiesOf(examples: Example[], reading: Reading, settings: LearnerSettings): Study[] {
  return examples.flatMap(({ pages, value }) => {
    const candidates = candidatesOf(sheetOf(pages), reading);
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
    const { sheet, spans } = candidates;
    const dayOrder =
      first && !settings.dayOrder
        ? orderShownBy({ sheet, reading: spans[first.options[0]].reading, label: first.label })
        : null;
    return [{ candidates, own: own.map(String), found, precedent: { layout: layoutOf(sheet), places, dayOrder } }];
  });
}

function memoryOf(examples: Example[], studies: Study[], { as }: Reading): Memory {
  const texts =
    as === "text" || as === "code" ? examples.flatMap(({ value }) => [...new Set(labelsIn(value).map(String))]) : [];
  return {
    seen: commonest(texts),
    fixedWords: fixedWordsOf(as === "text" ? studies.map(({ candidates }) => candidates.sheet) : []),
    precedents: studies.map(({ precedent }) => precedent),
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
  const naming = namingOf(target.names, target.field.description);
  const labels = examples.flatMap(({ value }) => labelsIn(value));
  const reading = chooseReading({ field, naming, labels, settings });
  const studies = studiesOf(examples, reading, settings);
  const memory = memoryOf(examples, studies, reading);

  const lessons = studies.map((study) => {
    const { candidates, own, found, precedent } = study;
    const neighbours = neighboursOf(
      memory.precedents.filter((other) => other !== precedent),
      candidates.sheet,
    );
    const question = fieldQuestion({ candidates, naming, memory, neighbours, own });
    const noneWeight = isList || own.length === 0 ? 1 : WITHOUT_VALUE;
    return { ...study, question, answers: found.map(({ options }) => options), noneWeight };
  });
  const { flexibility = 1, trust = {} } = settings;
  const train = (views: typeof trust) =>
    trainRanker(lessons, {
      prior: priorFor(naming, reading),
      spreadOf: (feature) => {
        const { spread, group } = definitionOf(feature);
        return spread * flexibility * (trust[group] ?? 1) * (views[group] ?? 1);
      },
    });
  const ranker = settings.ensemble === false || lessons.length === 0 ? train({}) : averageRankers(VIEWS.map(train));

  const dayOrder = settings.dayOrder ?? agreed(memory.precedents.flatMap((past) => past.dayOrder ?? [])) ?? null;
  const sightings = lessons.flatMap((lesson) =>
    lesson.found.map(({ label, options }) => {
      const option = maxBy(options.slice(0, 12), (at) => weigh(ranker, featuresOf(lesson.question, at))) ?? options[0];
      const { sheet, spans } = lesson.candidates;
      return { ...lesson, option, sheet, reading: spans[option].reading, label };
    }),
  );
  const conventions = learnConventions(sightings);
  const places = sightings.map(({ candidates, question, precedent, own, option, label }) => ({
    printed: printedOf(candidates.sheet, candidates.spans[option], {
      dayOrder: precedent.dayOrder ?? dayOrder,
      conventions,
    }),
    label: String(label),
    own,
    clues: cluesFor(ranker, candidates, question, option).slice(0, 2),
  }));
  const unlabelledWriting = field.format === "date" ? { date: "YYYY-MM-DD" } : {};
  const writing =
    places.length > 0 ? learnWriting(places, settings.write) : { ...unlabelledWriting, ...settings.write };
  const blanks = studies.filter(({ own }) => own.length === 0).length;

  return {
    naming,
    reading,
    ranker,
    memory,
    growth: isList ? growthOf(studies.map(({ own }) => own.length)) : null,
    asNumber: field.type !== undefined,
    writing,
    dayOrder,
    conventions,
    ...(!isList && { customs: learnCustoms(sightings) }),
    spelling: settings.spelling ?? spellingFor(places, writing, memory.seen),
    blankShare: isList ? 1 : (blanks + 0.1) / (blanks + 0.3 + WITHOUT_VALUE * (studies.length - blanks)),
    blankBias: BLANK_BIAS[settings.blanks ?? "balanced"],
    labels: labels.length,
    located: places.length,
    clues: commonest(places.flatMap(({ clues }) => clues))
      .slice(0, 4)
      .map(([sentence]) => sentence),
  };
}
