import { maxBy, partition } from "es-toolkit";
import { settingsFor } from "@/lib/config/extract-settings";
import type { ExtractModel } from "@/lib/config/model-settings";
import { hashValue } from "@/lib/hash";
import type { FieldAnswer } from "@/lib/pipeline/environment";
import { mapPlacedValues } from "@/lib/pipeline/placed-values";
import { type Effort, totalEffort } from "@/lib/pipeline/prediction";
import type { ListField } from "@/lib/schema/schema";
import { belongsTo, isTable, type Target } from "@/lib/schema/targets";
import { type JsonObject, nest, valueAt } from "@/lib/values/json";
import { cutOffError, sideBySide, tryAsking } from "./ask";
import { type Ask, groupAsks, viewFor } from "./calls";
import { encode } from "./encodings";
import { tracedEvidence } from "./evidence";
import { showExamples } from "./examples";
import { askedFields, closingFor, describeFields, outputSchema, readAnswer } from "./field-question";
import { halvesOf, partsOf, sizeOf, withContext } from "./parts";
import { joinParts, listOf, rowsOf } from "./rows";
import { linesIn, type ModelTask, show, type View } from "./show";

type Traced = Omit<FieldAnswer, "effort">;
type Answers = Effort & { answers: Traced[] };
type Extraction = ModelTask<ExtractModel>;

/** An example is shown only if all that is asked for is labelled in it. */
function exampleAnswer({ fitted }: Extraction, targets: Target[], values: JsonObject): JsonObject | undefined {
  if (targets.some(({ names }) => valueAt(values, names) === undefined)) return undefined;
  const entries = targets.map((target) => ({
    names: target.names,
    value: mapPlacedValues(target, valueAt(values, target.names), ({ path, value }) => {
      const { encoding } = settingsFor(fitted.config.extract, path);
      return encoding && value !== null ? encode(value, encoding) : value;
    }),
  }));
  return nest(entries);
}

/** One call. It has no answers when it was cut off. */
async function askOnce(task: Extraction, targets: Target[], view: View): Promise<Effort & Partial<Answers>> {
  const { fitted, environment, part, settings, transcript } = task;
  const { extract, read } = fitted.config;
  const { className } = targets[0];
  const fields = askedFields(targets, extract);
  const { result, ...effort } = await tryAsking(task, {
    fillings: {
      FIELDS: describeFields(fields),
      CLASS: className ?? "document",
      EXAMPLES: showExamples(task, "extract", (example) =>
        example.className === className ? exampleAnswer(task, targets, example.values) : undefined,
      ),
      DOCUMENT: await show(task, view),
    },
    closing: closingFor(view),
    output: outputSchema(fields),
    read: (answer) => readAnswer(answer, targets, extract),
  });
  if (!result) return effort;

  const shown = { own: linesIn(transcript, view), context: view.context };
  const values = targets.map((target, index) => ({ target, value: result[index].value, ...shown }));
  const traces = await environment.compute.trace({ part, read, values });
  const isInferred = (path: string) => {
    const { encoding = {} } = settingsFor(extract, path);
    return transcript.lines.length === 0 || "mask" in encoding || "choices" in encoding;
  };
  const answers = values.map(({ target, value }, index) => {
    const trace = traces[index];
    const details = tracedEvidence({
      target,
      value,
      trace,
      by: "model",
      reason: `Read by ${settings.name}.`,
      isInferred,
    });
    for (const [pointer, problem] of Object.entries(result[index].problems)) {
      details[pointer] = { ...details[pointer], confidence: 0, flags: [problem] };
    }
    return { value, details, anchors: trace.anchors };
  });
  return { ...effort, answers };
}

type Piece = { answer: Traced; own: number[] };

/** A part whose answer is cut off is asked for in halves, one after the other, so that a hopeless one fails early. */
async function askPart(task: Extraction, target: Target, part: View): Promise<Effort & { pieces: Piece[] }> {
  const view = withContext(task, target.field as ListField, part);
  const { answers, ...effort } = await askOnce(task, [target], view);
  if (answers) return { ...effort, pieces: [{ answer: answers[0], own: linesIn(task.transcript, part) }] };
  const halves = halvesOf(task.transcript, part);
  if (halves.length === 0) throw cutOffError(task.settings);
  const done = [];
  for (const half of halves) done.push(await askPart(task, target, half));
  return { ...totalEffort([effort, ...done]), pieces: done.flatMap(({ pieces }) => pieces) };
}

async function askInParts(task: Extraction, target: Target, parts: View[]): Promise<Answers> {
  const done = await Promise.all(parts.map((part) => askPart(task, target, part)));
  const pieces = done.flatMap((each) => each.pieces);
  const rows = joinParts(pieces.map(({ answer, own }) => ({ rows: rowsOf(answer, answer.anchors), own })));
  const list = listOf(rows, pieces[0].answer.details[""]);
  return { ...sideBySide(done), answers: [{ ...list, anchors: rows.map(({ anchor }) => anchor) }] };
}

const isList = ({ field }: Target) => field.kind === "list";

/** Asks in one call where that is likely to fit. Long tables, and the lists of a call that was cut off, go in parts. */
async function askTogether(task: Extraction, targets: Target[], view: View): Promise<Answers> {
  const { transcript, settings } = task;
  async function apart(goesInParts: (target: Target) => boolean, parts: View[]): Promise<Answers> {
    const [lists, rest] = partition(targets, goesInParts);
    const done = await Promise.all([
      ...lists.map((list) => askInParts(task, list, parts)),
      ...(rest.length > 0 ? [askTogether(task, rest, view)] : []),
    ]);
    const [order, answers] = [[...lists, ...rest], done.flatMap((each) => each.answers)];
    return { ...sideBySide(done), answers: targets.map((target) => answers[order.indexOf(target)]) };
  }

  if (targets.some(isTable) && sizeOf(transcript, view) > settings.linesPerCall) {
    return apart(isTable, partsOf(transcript, view, settings.linesPerCall));
  }
  const { answers, ...effort } = await askOnce(task, targets, view);
  if (answers) return { ...effort, answers };
  const halves = halvesOf(transcript, view);
  if (!targets.some(isList) || halves.length === 0) throw cutOffError(settings);
  const again = await apart(isList, halves);
  return { ...again, ...totalEffort([effort, again]) };
}

/** All that decides one field's answer, but for the other fields in its call. */
function memoryKey({ fitted: { config }, part, settings }: Extraction, { target, view }: Ask): string {
  const own = Object.entries(config.extract.fields).filter(([path]) => belongsTo(path, target.path));
  const asked = own.flatMap(([path, { encoding, call }]) => (encoding || call ? [[path, encoding, call]] : []));
  return hashValue([
    part.file.hash,
    part.pages,
    config.read,
    settings,
    config.learned.examples?.file,
    target,
    asked,
    view,
  ]);
}

async function askGroup(task: Extraction, asks: Ask[]): Promise<Answers> {
  const memory = task.environment.fieldAnswers;
  const keys = asks.map((ask) => (memory ? memoryKey(task, ask) : ""));
  const known = keys.map((key) => memory?.get(key));
  const missing = asks.filter((_, index) => !known[index]);
  const targets = missing.map(({ target }) => target);
  const { answers: fresh, ...effort } =
    missing.length > 0
      ? await askTogether(task, targets, viewFor(task.transcript, missing))
      : { answers: [], cost: 0, milliseconds: 0 };
  // The config's own cost is that of the whole call, so a field that was asked for alone keeps what that call cost.
  const whole =
    maxBy([effort, ...known.flatMap((each) => each?.effort ?? [])], (each) => each.cost ?? Infinity) ?? effort;
  const answers = asks.map((ask, index) => known[index] ?? { ...fresh[missing.indexOf(ask)], effort: whole });
  for (const [index, key] of keys.entries()) memory?.set(key, answers[index]);
  return { ...whole, answers };
}

/** Asks for targets in as few calls as their settings allow. The answers are in the order of `asks`. */
export async function askFields(task: Extraction, asks: Ask[]): Promise<Answers> {
  const { extract } = task.fitted.config;
  const groups = groupAsks(extract, asks);
  const done = await Promise.all(
    groups.map((group) => {
      const { model: name = task.settings.name } = settingsFor(extract, group[0].target.path);
      return askGroup({ ...task, settings: { ...task.settings, name } }, group);
    }),
  );
  const [order, answers] = [groups.flat(), done.flatMap((each) => each.answers)];
  return { ...sideBySide(done), answers: asks.map((ask) => answers[order.indexOf(ask)]) };
}
