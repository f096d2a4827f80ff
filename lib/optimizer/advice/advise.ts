import { countBy, groupBy, maxBy, mean, minBy, once, sortBy, sumBy, uniq } from "es-toolkit";
import { asksModel, learns, settingsFor } from "@/lib/config/extract-settings";
import { isComputed } from "@/lib/config/finish-settings";
import { fallBackTo } from "@/lib/errors";
import { formatCount, formatMoney, formatPageCost } from "@/lib/format";
import type { FoldedDocument } from "@/lib/optimizer/measure";
import { surveyCascade } from "@/lib/optimizer/search/cascade-threshold";
import { diagnose, type Observation } from "@/lib/optimizer/search/diagnosis";
import { shortened } from "@/lib/optimizer/shortened";
import type { Tuning } from "@/lib/optimizer/tuning";
import { ASSUMED_PRICE } from "@/lib/providers/endpoint";
import { costAt } from "@/lib/providers/model";
import { belongsTo, type Target, targetsOf } from "@/lib/schema/targets";
import { isBlank } from "@/lib/values/json";
import { CAUSES, type Cause, causeOf } from "./causes";

type Remedy = { kind: "label" | "convention" | "model" | "check"; help: string };

/** What limits one field, and what would help it most. `documents` are the hashes of a few that show it. */
export type FieldAdvice = Remedy & { field: string; wrong: number; values: number; limit: string; documents: string[] };

const MOST = { fields: 30, errors: 60, documents: 3 };
/** Below this many tuning documents, more labels are the cheapest gain whatever the layouts. */
const ENOUGH_DOCUMENTS = 20;
/** Tuning documents that share a layout must be this many to say how the learner does on layouts that it knows. */
const FEWEST_KNOWN = 4;
/** From this confidence, a value that differs from its label puts the label in doubt. */
const SURE = 0.9;

/** The documents that no other tuning document looks like. */
async function loneLayouts({ setting, best }: Tuning): Promise<Set<FoldedDocument>> {
  const { documents, environment } = setting;
  const settings = best.iteration.config.read;
  const prints = await Promise.all(
    documents.map(({ file }) => environment.compute.fingerprint({ file, settings }).catch(fallBackTo(undefined))),
  );
  const layouts = await environment.compute.groupLayouts(prints.map((print) => print?.sketch ?? []));
  const sizes = countBy(layouts, (layout) => layout);
  return new Set(documents.filter((_, index) => sizes[layouts[index]] === 1));
}

/** Makes the function that says what a model would cost for one field, from the tokens that it would be sent. */
function modelPricer({ setting, best }: Tuning) {
  const { config } = best.iteration;
  const survey = once(() => surveyCascade({ ...setting, config }));
  const priced = setting.environment.models?.list.flatMap(({ name, price }) => (price ? { name, price } : [])) ?? [];
  const model = minBy(priced, ({ price }) => price.input);
  const basis = model
    ? `with ${model.name}`
    : `at ${formatMoney(ASSUMED_PRICE.input)} and ${formatMoney(ASSUMED_PRICE.output)} a million tokens in and out`;
  return async (target: Target | undefined, method: "cascade" | "model"): Promise<string> => {
    if (!target || !learns(settingsFor(config.extract, target.path).method)) return "";
    if (isComputed(config.finish, target.path)) return "";
    const { pages, usageFor } = await survey();
    const cost = costAt(model?.price ?? ASSUMED_PRICE, usageFor(target.path, method)) / (pages || 1);
    return ` That would cost about ${formatPageCost(cost)} per 1,000 pages, ${basis}.`;
  };
}

const shown = (value: unknown) => `“${shortened(String(value).replace(/\s+/g, " "), 120)}”`;

type Case = {
  field: string;
  cause: Cause;
  /** Those of that cause. */
  errors: Observation[];
  /** Whether the field is read much worse in layouts that the tuning set has only once. */
  lacksLayouts: boolean;
  documents: number;
  /** Whether the config already asks a model for the field. */
  hasModel: boolean;
  price: (method: "cascade" | "model") => Promise<string>;
};

const isSure = ({ expected, actual, evidence }: Observation) =>
  !isBlank(expected) && !isBlank(actual) && (evidence?.confidence ?? 0) >= SURE;

async function remedyFor(known: Case): Promise<Remedy> {
  const { field, cause, errors, lacksLayouts, documents, hasModel, price } = known;
  const [{ expected, actual }] = errors;
  const settle = (help: string): Remedy => ({ kind: "convention", help });
  if (cause === "failed") return { kind: "check", help: "Open the documents that failed, and mend or remove them." };
  if (cause === "written")
    return settle(
      `Settle how ${field} is written, and make the labels agree. One has ${shown(expected)} where ${shown(actual)} was read.`,
    );
  if (cause === "disputed")
    return settle(`Check these labels against the model's answers, and say in the description what ${field} means.`);
  if (cause === "misread")
    return {
      kind: "check",
      help: `Check these labels of ${field} for slips. If they are right, the scans are at fault.`,
    };
  if (cause === "unprinted")
    return { kind: "model", help: `Let a model read the whole document for ${field}.${await price("model")}` };
  // Asking a model about doubtful values would not reach these.
  if (cause === "mistaken" && errors.every(isSure))
    return {
      kind: "check",
      help: `Check these labels of ${field}. One has ${shown(expected)} where ${shown(actual)} was read with confidence.`,
    };
  if (lacksLayouts)
    return {
      kind: "label",
      help: "Label two or three more documents like each of these, whose layouts occur only once.",
    };
  if (cause === "unlabelled")
    return settle(`Settle when ${field} is left blank. One label is blank where ${shown(actual)} was read.`);
  if (hasModel)
    return {
      kind: "check",
      help: `Check these labels of ${field}. If they are right, let the model read the whole document for it.${await price("model")}`,
    };
  if (documents < ENOUGH_DOCUMENTS)
    return {
      kind: "label",
      help: `Label more documents, such as ones like these: ${documents} are few to learn from.`,
    };
  return { kind: "model", help: `Ask a model where ${field} is in doubt.${await price("cascade")}` };
}

/**
 * What limits each field of a run's best config, from the tuning documents alone. The first is the one whose remedy
 * reaches the most errors.
 */
export async function advise(tuning: Tuning): Promise<FieldAdvice[]> {
  const { compute } = tuning.setting.environment;
  const { config, cells, errors, documents } = diagnose(tuning, async () => []);
  if (errors.length === 0 || config.outside) return [];
  const targets = targetsOf(config.schema);
  const targetOf = (field: string) => targets.find(({ path }) => belongsTo(field, path));
  const nameOf = ({ field }: Observation) => targetOf(field)?.path ?? field;
  const [lone, priceFor] = [await loneLayouts(tuning), modelPricer(tuning)];

  async function adviseOn(wrong: Observation[]) {
    const field = nameOf(wrong[0]);
    const target = targetOf(field);
    // Evenly spaced, since a long table's errors lie together.
    const sample = wrong.filter((_, index) => index % Math.ceil(wrong.length / MOST.errors) === 0);
    const causes = await Promise.all(sample.map((error) => causeOf(error, { config, compute, target })));
    const ranked = sortBy(
      uniq(causes).map((cause) => ({ cause, errors: sample.filter((_, index) => causes[index] === cause) })),
      [(group) => -group.errors.length],
    );
    const own = cells.filter((cell) => nameOf(cell) === field);
    const [inLone, inKnown] = [true, false].map((isLone) =>
      own.filter(({ document }) => lone.has(document) === isLone),
    );
    const errorRate = (some: Observation[]) => mean(some.map(({ outcome }) => Number(outcome !== "right")));
    const [main] = ranked;
    const lacksLayouts =
      uniq(inKnown.map(({ document }) => document)).length >= FEWEST_KNOWN &&
      errorRate(inLone) > 2 * errorRate(inKnown) &&
      main.errors.some(({ document }) => lone.has(document));
    const price = (method: "cascade" | "model") => priceFor(target, method);
    const hasModel = asksModel(settingsFor(config.extract, field).method);
    const remedy = await remedyFor({ ...main, field, lacksLayouts, documents: documents.length, hasModel, price });

    const isAboutLayouts = lacksLayouts && remedy.kind === "label";
    const telling = main.errors.filter(({ document }) => !isAboutLayouts || lone.has(document));
    const scaled = (count: number) => Math.round((count * wrong.length) / sample.length);
    const about = sample.length < wrong.length ? "about " : "";
    const parts = ranked.slice(0, 3).map(({ cause, errors }) => `${about}${scaled(errors.length)} ${CAUSES[cause]}`);
    const advice: FieldAdvice = {
      ...remedy,
      field,
      wrong: wrong.length,
      values: own.length,
      limit: `${wrong.length} of ${formatCount(own.length, "value")} wrong: ${parts.join("; ")}.`,
      documents: uniq(telling.map(({ document }) => document.file.hash)).slice(0, MOST.documents),
    };
    return { advice, reach: (sumBy(telling, ({ weight }) => weight) * wrong.length) / sample.length };
  }

  const worst = sortBy(Object.values(groupBy(errors, (error) => `of ${nameOf(error)}`)), [({ length }) => -length]);
  const advised = await Promise.all(worst.slice(0, MOST.fields).map(adviseOn));
  const first = maxBy(advised, ({ reach }) => reach);
  return sortBy(advised, [(each) => Number(each !== first)]).map(({ advice }) => advice);
}
