import { groupBy } from "es-toolkit";
import { type Config, startingConfig } from "@/lib/config/config";
import { patchConfig } from "@/lib/config/patch";
import { formatCount } from "@/lib/format";
import { type LabelCell, labelCells } from "@/lib/labels/cells";
import { CLASS_PLACE } from "@/lib/labels/places";
import { confirmedValues } from "@/lib/labels/plain-values";
import { assignFolds } from "@/lib/optimizer/folds";
import { type Measurement, measureOn, measureOutOfFold } from "@/lib/optimizer/measure";
import type { Environment } from "@/lib/pipeline/environment";
import { fitConfig } from "@/lib/pipeline/fit-config";
import type { Schema } from "@/lib/schema/schema";
import { isChoice } from "@/lib/schema/targets";
import { hasOneClass } from "@/lib/schema/tasks";
import { isBlank } from "@/lib/values/json";
import { asPrinted } from "@/lib/values/kinds/kinds";
import { conflictingConventions } from "./conventions";
import { confidentDisagreements, secondOpinions, valuesNotOnPage } from "./doubtful-values";
import type { CheckedDocument, CheckedValue, Finding, ListedDocument } from "./finding";
import { classesInFileNames, duplicates, layoutsMissingFromEval } from "./set-findings";

/** The values of this many documents of each split are checked; the checks of the set as a whole take them all. */
const MOST_CHECKED = 150;
const FEWEST_TO_LEARN_FROM = 8;
/** Configs worth telling apart often differ by less than this. */
const WIDEST_USEFUL_MARGIN = 0.05;

type Request = { schema: Schema; documents: CheckedDocument[]; environment: Environment };

/** Those of a project's documents, given newest first, whose values are checked. */
export const toCheck = (documents: ListedDocument[]): ListedDocument[] =>
  Object.values(
    groupBy(
      documents.filter(({ truth }) => truth !== null),
      ({ split }) => split,
    ),
  ).flatMap((some) => some.slice(0, MOST_CHECKED));

function classValue(schema: Schema, document: CheckedDocument): CheckedValue[] {
  const entry = document.label[CLASS_PLACE];
  if (!hasOneClass(schema) || entry?.state !== "confirmed") return [];
  const field = { id: "class", name: "class", kind: "choice" as const };
  return [
    {
      document,
      title: "Class",
      place: CLASS_PLACE,
      pointer: "/class",
      field,
      entry,
      slot: { place: CLASS_PLACE, names: [], field },
    },
  ];
}

function titleOf({ slot, field }: LabelCell): string {
  const isColumn = slot.field.kind === "list" && slot.field.item !== field;
  return [...slot.names, ...(isColumn ? [field.name] : [])].join(" › ");
}

async function valuesOf(document: CheckedDocument, config: Config, { compute }: Environment): Promise<CheckedValue[]> {
  const values = labelCells(config.schema, document.label)
    .filter(({ slot, entry }) => document.label[slot.place].state === "confirmed" && entry.state !== "illegible")
    .map((cell): CheckedValue => ({ ...cell, document, title: titleOf(cell) }));
  const printable = values.filter(({ entry, field }) => !isBlank(entry.value) && !isChoice(field));
  for (const some of Object.values(groupBy(printable, ({ pages }) => String(pages)))) {
    const job = {
      part: { file: document.file, pages: some[0].pages },
      // As the import read it: finding tick boxes would take drawing every page.
      read: { ...config.read, tickBoxes: false },
      values: some.map(({ entry, field }) => asPrinted(field, entry.value)),
    };
    for (const [index, onPage] of (await compute.lookUp(job)).entries()) some[index].onPage = onPage;
  }
  return [...classValue(config.schema, document), ...values];
}

/** Each document is read by a learner that did not see it, and no learner sees a test document. */
async function measureBoth({ schema, documents, environment }: Request, config: Config) {
  const [tuning, test] = (["eval", "test"] as const).map((split) =>
    documents
      .filter((document) => document.split === split)
      .map(({ id, file, label }) => ({ id, file, segment: null, truth: confirmedValues(schema, label) })),
  );
  if (tuning.length < FEWEST_TO_LEARN_FROM) return [];
  const onTest = async () =>
    measureOn({
      schema,
      environment,
      documents: test,
      fitted: await fitConfig({ config, documents: tuning, environment }),
    });
  return Promise.all([
    measureOutOfFold({ schema, config, environment, documents: assignFolds(tuning, 1) }),
    ...(test.length > 0 ? [onTest()] : []),
  ]);
}

function sizeWarning(measurement: Measurement | undefined, isTest: boolean): string | null {
  if (!measurement)
    return `With fewer than ${FEWEST_TO_LEARN_FROM} labelled documents in the tuning set, no two configs can be told apart. Aim for 25.`;
  const count = measurement.results.length;
  const [low, high] = measurement.summary.interval;
  const measured = (high - low) / 2;
  // With few errors the bootstrap is too sure of itself: n documents cannot rule out a fault in 3 of every n.
  const margin = Math.max(measured, 3 / count / 2);
  if (margin <= WIDEST_USEFUL_MARGIN) return null;
  // That bound shrinks with the number of documents, and a measured margin only with its root.
  const excess = margin / WIDEST_USEFUL_MARGIN;
  const needed = Math.ceil(count * (margin > measured ? excess : excess ** 2));
  return `${formatCount(count, isTest ? "test document" : "labelled document")} give an accuracy to within about ${Math.round(margin * 100)} points, too wide to tell close configs apart. About ${needed} would bring that to ${WIDEST_USEFUL_MARGIN * 100}.`;
}

/**
 * Looks for labels that are likely wrong or at odds with each other, and for faults of the set as a whole.
 * `others` are the rest of the set, whose values are not checked. A `quick` check leaves out what takes learning: the
 * second opinions and the warning about the size of the set.
 */
export async function checkHealth({
  others = [],
  quick,
  ...request
}: Request & { others?: ListedDocument[]; quick?: boolean }) {
  const { schema, environment } = request;
  const frozen = await environment.compute.freezeLabels({
    schema,
    labels: request.documents.map(({ label }) => JSON.stringify(label)),
  });
  const documents = request.documents.filter((_, index) => frozen[index]);
  const listed = request.documents
    .map(
      (document, index): ListedDocument => ({
        ...document,
        hash: document.file.hash,
        truth: frozen[index]?.truth ?? null,
      }),
    )
    .concat(others);
  const labelled = listed.filter(({ truth }) => truth !== null);
  const learned = { method: "learned" };
  const config = patchConfig(startingConfig(schema), {
    read: { everyPage: true },
    split: learned,
    classify: learned,
    extract: learned,
  });

  const values = (await Promise.all(documents.map((document) => valuesOf(document, config, environment)))).flat();
  const measurements = quick ? [] : await measureBoth({ ...request, documents }, config);
  const opinions = secondOpinions(measurements.flatMap(({ results }) => results));
  const missing = valuesNotOnPage(values, opinions);
  const flagged = new Set(missing.flatMap(({ spots }) => spots.map(({ entry }) => entry)));

  const findings: Finding[] = [
    ...conflictingConventions(values),
    ...missing,
    ...confidentDisagreements(
      values.filter(({ entry }) => !flagged.has(entry)),
      opinions,
    ),
    ...(await duplicates(listed, environment)),
    ...layoutsMissingFromEval(listed),
    ...classesInFileNames(schema, labelled),
  ];
  return {
    findings,
    checked: documents.length,
    labelled: labelled.length,
    sizeWarning: quick ? null : sizeWarning(measurements.at(-1), measurements.length > 1),
  };
}
