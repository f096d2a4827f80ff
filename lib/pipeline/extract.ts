import { groupBy, intersection, partition, sumBy } from "es-toolkit";
import type { Config } from "@/lib/config/config";
import { type ExtractSettings, learns, readingFor, settingsFor } from "@/lib/config/extract-settings";
import { isComputed } from "@/lib/config/finish-settings";
import { METHODS, type MethodOf } from "@/lib/config/methods";
import { type Evidence, UNREAD } from "@/lib/documents/page";
import type { Found } from "@/lib/learning/found";
import { mapField } from "@/lib/schema/map-fields";
import { isAsked } from "@/lib/schema/questions";
import { isTable, type Target, targetsOf } from "@/lib/schema/targets";
import { isBlank, nest, toPointer } from "@/lib/values/json";
import { answerQuestions } from "./answer-questions";
import type { StageRequest } from "./environment";
import { findOnDemand } from "./find-on-demand";
import { findByPattern } from "./match-patterns";
import { type Effort, type Fields, totalEffort } from "./prediction";
import { askAgent } from "./prompting/ask-agent";
import { askFields } from "./prompting/ask-fields";
import { assess } from "./prompting/assess";
import { escalations, passagesFor } from "./prompting/cascade";
import { type ModelTask, openModelTask } from "./prompting/show";
import { verifyFields } from "./prompting/verify";
import { readForRules } from "./read-for-rules";
import { relationsFile } from "./relations/learn-relations";
import type { Stage } from "./stage";
import { transcribe } from "./transcribe";

/** The config's targets, with the descriptions that the config gives them and their columns. */
export function describedTargets(config: Config): Target[] {
  return targetsOf(config.schema).map((target) => {
    const field = mapField(target, (each, path) => {
      const { description = each.description } = settingsFor(config.extract, path);
      return { ...each, description };
    });
    return { ...target, field: field as Target["field"] };
  });
}

/** What is known of each target so far. */
type Findings = Map<Target, Found>;

/** Targets that read the document in the same way. There is one group unless a field has its own `refine`. */
const byReading = ({ extract, read }: Config, targets: Target[]) =>
  Object.values(groupBy(targets, ({ path }) => `with ${readingFor({ extract, read }, path).refine}`));

export async function findWithoutModel(request: StageRequest, targets: Target[], findings: Findings) {
  const { fitted, part, environment } = request;
  const { config, files } = fitted;
  const methodOf = ({ path }: Target) => settingsFor(config.extract, path).method;
  const own = targets.filter((target) => METHODS.extract[methodOf(target)].readsLocally);
  const groups = own.length > 0 ? byReading(config, own) : [[]];
  const results = await Promise.all(
    groups.map((group) =>
      findOnDemand(request, {
        part,
        read: readingFor(config, group[0]?.path ?? ""),
        targets: group.map((target) => ({
          target,
          learned: learns(methodOf(target)) ? files.get(config.learned.fields[target.path]?.file) : undefined,
        })),
      }),
    ),
  );
  const [order, all] = [groups.flat(), results.flatMap((result) => result.found)];
  const found = own.map((target) => all[order.indexOf(target)]);
  const file = files.get(config.learned.relations?.file ?? "");
  const { rules: learned = [], sharing = null } = file ? relationsFile.read(file) : {};
  const rules = [...new Set([...(config.extract.relations?.rules ?? []), ...learned.map(({ rule }) => rule)])];
  const chosen =
    sharing || rules.length > 0
      ? await environment.compute.chooseTogether({ targets: own, found, rules, sharing })
      : found;
  for (const [index, target] of own.entries()) findings.set(target, chosen[index]);
  // Readings that differ only in their refinement share the rest of the work.
  const reading = Math.max(...results.map(({ outline }) => outline.milliseconds));
  const { pages, unread } = results[0].outline;
  return { pages, unread, cost: 0, milliseconds: reading + sumBy(found, (result) => result.milliseconds) };
}

/** Gives each target's finding, in their order. */
type Ask = (
  task: ModelTask<NonNullable<ExtractSettings["model"]>>,
  targets: Target[],
  findings: Findings,
) => Promise<Effort & { found: Found[] }>;

/** Asks for the targets that have no finding, and for those of a cascade whose finding is in doubt. */
const askWhereInDoubt: Ask = async (task, targets, findings) => {
  const { fitted, part, environment, settings, transcript } = task;
  const { extract, read, learned: parts } = fitted.config;
  const passages = await passagesFor(task, intersection(targets, [...findings.keys()]));
  const asks = escalations({ extract, model: settings, transcript, targets, findings, passages });
  const { answers, ...effort } = await askFields(task, asks);
  for (const [index, { target, settle }] of asks.entries()) {
    const answer = answers[index];
    // A model copies what is printed, and the labels may be written another way.
    const learned = !settingsFor(extract, target.path).encoding && fitted.files.get(parts.fields[target.path]?.file);
    const value =
      learned && !isTable(target)
        ? await environment.compute.rewrite({ part, read, learned, value: answer.value })
        : answer.value;
    findings.set(target, settle({ ...answer, value }));
  }
  return { ...effort, found: targets.map((target) => findings.get(target) as Found) };
};

/** Methods with the same function are asked together. */
const BY_METHOD: Record<MethodOf<"extract">, Ask | null> = {
  names: null,
  learned: null,
  verified: verifyFields,
  agentic: askAgent,
  cascade: askWhereInDoubt,
  model: askWhereInDoubt,
};

async function askModel(request: StageRequest, targets: Target[], findings: Findings): Promise<Effort[]> {
  const { extract } = request.fitted.config;
  const askOf = ({ path }: Target) => BY_METHOD[settingsFor(extract, path).method];
  if (!extract.model || !targets.some(askOf)) return [];
  const task = await openModelTask(request, extract.model);
  const efforts: Effort[] = [];
  for (const ask of new Set(Object.values(BY_METHOD))) {
    const own = targets.filter((target) => askOf(target) === ask);
    if (!ask || own.length === 0) continue;
    const { found, ...effort } = await ask(task, own, findings);
    for (const [index, target] of own.entries()) findings.set(target, found[index]);
    efforts.push(effort);
  }
  return efforts;
}

/** The request with the document read as one target asks. */
function readFor(request: StageRequest, { path }: Target): StageRequest {
  const { fitted } = request;
  return { ...request, fitted: { ...fitted, config: { ...fitted.config, read: readingFor(fitted.config, path) } } };
}

async function findWithModel(request: StageRequest, targets: Target[], findings: Findings): Promise<Effort[]> {
  const groups = byReading(request.fitted.config, targets);
  return (await Promise.all(groups.map((group) => askModel(readFor(request, group[0]), group, findings)))).flat();
}

/** A value that is blank or has a gap may stand in the writing that could not be read. */
function flagUnread(findings: Findings, notice: string): void {
  for (const [target, { value, details }] of findings) {
    if (!isBlank(value) && !JSON.stringify(value).includes(UNREAD)) continue;
    const evidence = {
      page: null,
      box: null,
      by: "rule" as const,
      ...(details[""] as Evidence | undefined),
      confidence: 0,
    };
    findings.set(target, {
      value,
      details: { ...details, "": { ...evidence, flags: [...(evidence.flags ?? []), notice] } },
    });
  }
}

function fieldsOf(targets: Target[], findings: Findings): Fields {
  const details = targets.flatMap((target) =>
    Object.entries(findings.get(target)?.details ?? {}).map(
      ([pointer, evidence]) => [toPointer(target.names) + pointer, evidence] as const,
    ),
  );
  const values = nest(targets.map((target) => ({ names: target.names, value: findings.get(target)?.value ?? null })));
  return { values, details: Object.fromEntries(details) };
}

/** Arithmetic, formats and checks, and then the assessment. */
export async function finishFields(request: StageRequest, targets: Target[], read: Fields): Promise<Fields & Effort> {
  const { finish, assess: settings } = request.fitted.config;
  const pages = finish && (await readForRules(request, targets));
  const fields = finish
    ? await request.environment.compute.finish({ targets, fields: read, settings: finish, pages })
    : read;
  return {
    ...fields,
    cost: 0,
    milliseconds: 0,
    ...(settings && (await assess({ ...request, targets, fields, settings }))),
  };
}

/** Reads the fields of a document, or of one section by its class. */
export const runExtract: Stage["run"] = async (request, piece) => {
  if (piece.class?.name === null) return { pieces: [piece], cost: 0, milliseconds: 0 };
  const { config } = request.fitted;
  const targets = describedTargets(config).filter(({ className }) => className === piece.class?.name);
  const findings: Findings = new Map();
  const sought = targets.filter(({ path }) => !isComputed(config.finish, path));
  const [questions, plain] = partition(sought, (target) => isAsked(config.schema, target));
  for (const target of plain) {
    const own = readFor(request, target);
    const { pattern, method } = settingsFor(config.extract, target.path);
    if (target.field.kind === "transcript" && METHODS.extract[method].readsLocally)
      findings.set(target, await transcribe(own));
    const found = pattern && (await findByPattern(own, target, pattern));
    if (found) findings.set(target, found);
  }
  const open = plain.filter((target) => !findings.has(target));
  const local = await findWithoutModel(request, open, findings);
  const asked = await findWithModel(request, open, findings);
  if (questions.length > 0) {
    const { found, ...effort } = await answerQuestions(request, questions, findWithModel);
    for (const [index, target] of questions.entries()) findings.set(target, found[index]);
    asked.push(effort);
  }
  if (local.unread) flagUnread(findings, local.unread);
  const { cost, milliseconds, ...fields } = await finishFields(request, targets, fieldsOf(targets, findings));
  return {
    pieces: [{ ...piece, fields, pageCount: piece.pageCount || local.pages }],
    ...totalEffort([local, ...asked, { cost, milliseconds }]),
  };
};
