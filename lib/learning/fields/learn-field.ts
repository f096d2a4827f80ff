import { maxBy } from "es-toolkit";
import type { LearnerSettings } from "@/lib/config/learner-settings";
import { definitionOf } from "@/lib/learning/features/clues";
import { cluesFor } from "@/lib/learning/features/explain";
import { namingOf } from "@/lib/learning/features/names";
import { priorFor } from "@/lib/learning/features/prior";
import type { Example } from "@/lib/learning/found";
import { featuresOf } from "@/lib/learning/ranker/question";
import { weigh } from "@/lib/learning/ranker/rank";
import { trainRanker } from "@/lib/learning/ranker/train";
import { candidatesOf } from "@/lib/learning/spans/candidates";
import { locate } from "@/lib/learning/spans/locate";
import { sheetOf } from "@/lib/learning/spans/sheet";
import type { ValueField } from "@/lib/schema/schema";
import type { Target } from "@/lib/schema/targets";
import { type DayOrder, readDate, writeDate } from "@/lib/values/dates";
import { isBlank, type Json, type Scalar } from "@/lib/values/json";
import { chooseReading } from "./choose-reading";
import { type FieldModel, fieldQuestion } from "./field-model";
import { memoryOf } from "./memory";
import { learnWriting, type Pair, printedOf } from "./writing";

const labelsIn = (value: Json): Scalar[] =>
  [value].flat().filter((item): item is Scalar => !isBlank(item) && typeof item !== "object");

/** The texts, commonest first. */
function commonest(texts: string[]): [string, number][] {
  const counts = new Map<string, number>();
  for (const text of texts) counts.set(text, (counts.get(text) ?? 0) + 1);
  return [...counts].sort((a, b) => b[1] - a[1]);
}

/** The order that a printed date must have, to mean what its label says. */
function orderShownBy({ printed: { reading, dayOrder }, label }: Pair): DayOrder | null {
  const wanted = readDate(label);
  if (!reading || !("date" in reading) || !reading.date.ambiguous || !wanted || wanted.ambiguous) return dayOrder;
  return writeDate(reading.date["day-first"]) === writeDate(wanted["day-first"]) ? "day-first" : "month-first";
}

/** Learns a single value, or a list of plain values whose items are like `field`. Without examples, the name alone guides it. */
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
  const seen =
    reading.as === "text" || reading.as === "code"
      ? commonest(examples.flatMap(({ value }) => [...new Set(labelsIn(value).map(String))]))
      : [];
  const memory = memoryOf(seen);

  const lessons = examples.flatMap(({ pages, value }) => {
    const candidates = candidatesOf(sheetOf(pages), reading);
    const own = labelsIn(value);
    const found = own
      .map((label) => ({ label, options: locate(candidates, label) }))
      .filter(({ options }) => options.length > 0);
    // A label that is nowhere on the page says nothing about where values stand.
    if (found.length === 0 && own.length > 0) return [];
    const question = fieldQuestion(candidates, naming, memory, own.map(String));
    const noneWeight = isList || own.length === 0 ? 1 : 0.2;
    return [{ candidates, found, question, answers: found.map(({ options }) => options), noneWeight }];
  });

  const { flexibility = 1, trust = {} } = settings;
  const longestList = isList ? Math.max(0, ...examples.map(({ value }) => labelsIn(value).length)) : null;
  const ranker = trainRanker(lessons, {
    prior: priorFor(naming, reading),
    spreadOf: (feature) => {
      const { spread, group } = definitionOf(feature);
      return spread * flexibility * (trust[group] ?? 1);
    },
  });

  const places = lessons.flatMap(({ candidates, question, found }) =>
    found.map(({ label, options }) => {
      const option = maxBy(options.slice(0, 12), (at) => weigh(ranker, featuresOf(question, at))) ?? options[0];
      const pair = { printed: printedOf(candidates.sheet, candidates.spans[option], null), label: String(label) };
      return { pair, clues: cluesFor(ranker, candidates, question, option).slice(0, 2) };
    }),
  );
  const orders = places.flatMap(({ pair }) => orderShownBy(pair) ?? []);
  const dayOrder = settings.dayOrder ?? (commonest(orders)[0]?.[0] as DayOrder | undefined) ?? null;
  const pairs = places.map(({ pair }) => ({
    ...pair,
    printed: { ...pair.printed, dayOrder: orderShownBy(pair) ?? dayOrder },
  }));
  const unlabelledWriting = field.format === "date" ? { date: "YYYY-MM-DD" } : {};

  return {
    naming,
    reading,
    ranker,
    longestList,
    asNumber: field.type !== undefined,
    writing: pairs.length > 0 ? learnWriting(pairs, settings.write) : { ...unlabelledWriting, ...settings.write },
    dayOrder,
    seen,
    spelling: settings.spelling ?? "close",
    blanks: settings.blanks ?? (isList || examples.some(({ value }) => isBlank(value)) ? "balanced" : "rarely"),
    labels: labels.length,
    located: places.length,
    clues: commonest(places.flatMap(({ clues }) => clues))
      .slice(0, 4)
      .map(([sentence]) => sentence),
  };
}
