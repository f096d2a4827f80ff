import { difference } from "es-toolkit";
import { formatCount, formatDuration, formatInterval, formatPageCost, formatPercent, formatPoints } from "@/lib/format";
import { type Brief, briefSchema } from "@/lib/optimizer/brief";
import { excessOf } from "@/lib/optimizer/guardrails/ceilings";
import { unmetFloors } from "@/lib/optimizer/guardrails/segments";
import { automationInWords, ruleInWords } from "@/lib/pipeline/review/wording";
import type { Schema } from "@/lib/schema/schema";
import { belongsTo, targetsOf } from "@/lib/schema/targets";
import { compareEvaluations } from "@/lib/server/compare/changes";
import { db } from "@/lib/server/db";
import { lentTo } from "@/lib/server/documents/lent-copies";
import { pipelineOf, storedConfig } from "@/lib/server/store/configs";
import { type StoredEvaluation, storedEvaluation } from "@/lib/server/store/evaluations";
import { automationOf } from "@/lib/server/store/marks";
import { reviewRuleOf } from "@/lib/server/store/review-rule";
import { evidenceFor } from "./evidence";

/** A failed check does not forbid an approval, but the approver has to give a reason. */
export type Check = { name: string; outcome: "passed" | "warning" | "failed"; detail: string };

function accuracyCheck(evaluation: StoredEvaluation | null): Check {
  const name = "Accuracy";
  if (!evaluation)
    return {
      name,
      outcome: "failed",
      detail: "This config has never been measured, so how often it is right is unknown.",
    };
  const figure = `${formatPercent(evaluation.accuracy)} (95% interval ${formatInterval([evaluation.low, evaluation.high])})`;
  if (evaluation.measure === "eval") {
    return { name, outcome: "warning", detail: `${figure} on the tuning set only. New documents may do worse.` };
  }
  const how = evaluation.measure === "test" ? "on the held-out test set" : "by cross-validation; there is no test set";
  return { name, outcome: "passed", detail: `${figure} ${how}.` };
}

/** A field that was added since the documents were labelled is in the results, but in none of the figures. */
function unmeasuredChecks({ schema, summary }: StoredEvaluation, own: Schema): Check[] {
  const measured = targetsOf(schema).filter(({ path }) => summary.fields.some(([field]) => belongsTo(field, path)));
  const paths = targetsOf(own).flatMap(({ path, field }) =>
    field.kind === "question" || measured.some((each) => each.field.id === field.id || each.path === path) ? [] : path,
  );
  const detail = `The documents that it was measured on have no labelled value for: ${paths.join(", ")}.`;
  return paths.length > 0 ? [{ name: "Unmeasured fields", outcome: "warning", detail }] : [];
}

/** A few dozen documents cannot show that a small bound is passed, so that is only a warning. */
async function automationCheck(projectId: string, evaluation: StoredEvaluation): Promise<Check> {
  const rule = await reviewRuleOf(projectId);
  const automation = await automationOf(evaluation, rule);
  const isOver = rule.threshold === undefined && automation.wrong > rule.maxError * automation.automated;
  return {
    name: "Automation",
    outcome: isOver || automation.automated === 0 ? "warning" : "passed",
    detail: `${automationInWords(automation)} ${ruleInWords(rule)}`,
  };
}

async function liveCheck(projectId: string, evaluation: StoredEvaluation, liveId: string): Promise<Check> {
  const name = "Against the live config";
  const { snapshotId, measure } = evaluation;
  const alike = await db().evaluation.findFirst({
    where: { configId: liveId, snapshotId, measure },
    select: { id: true },
  });
  if (!alike) {
    return {
      name,
      outcome: "warning",
      detail: "The two have not been measured on the same documents. Compare them first.",
    };
  }
  const live = await storedEvaluation({ projectId, evaluationId: alike.id });
  const change = await compareEvaluations(live, evaluation);
  const counts = `${formatCount(change.better, "value")} better, ${change.worse} worse`;
  return {
    name,
    outcome: change.difference >= 0 ? "passed" : change.real ? "failed" : "warning",
    detail: `${formatPoints(change.difference)} points, ${change.real ? "more than" : "within"} chance: ${counts}.`,
  };
}

function costCheck(evaluation: StoredEvaluation, brief: Brief): Check {
  const name = "Cost and time";
  const excess = excessOf(brief, evaluation);
  if (excess) return { name, outcome: "failed", detail: `It ${excess.text}.` };
  const time = `${formatDuration(evaluation.millisecondsPerPage)} a page`;
  if (evaluation.costPerPage === null) return { name, outcome: "warning", detail: `Its price is unknown; ${time}.` };
  return { name, outcome: "passed", detail: `${formatPageCost(evaluation.costPerPage)} per 1,000 pages; ${time}.` };
}

function segmentChecks({ summary: { segments } }: StoredEvaluation, brief: Brief): Check[] {
  if (segments.length === 0) return [];
  const name = "Segments";
  const unmet = unmetFloors(brief, Object.fromEntries(segments));
  if (unmet.length > 0) return [{ name, outcome: "failed", detail: `${unmet.join("; ")}.` }];
  const [weakest, { accuracy }] = segments.reduce((low, each) => (each[1].accuracy < low[1].accuracy ? each : low));
  return [
    {
      name,
      outcome: "passed",
      detail: `None is under a floor. The weakest is ${weakest}, at ${formatPercent(accuracy)}.`,
    },
  ];
}

function deletionChecks({ forgotten }: { forgotten: number }): Check[] {
  const detail = `It has forgotten ${formatCount(forgotten, "deleted document")}. Figures from before that may flatter it.`;
  return forgotten > 0 ? [{ name: "Deleted documents", outcome: "warning", detail }] : [];
}

/** Programs that read the results break when a field that they rely on goes. */
async function shapeChecks(projectId: string, configId: string, liveId: string): Promise<Check[]> {
  const pathsOf = async (id: string) =>
    targetsOf(pipelineOf(await storedConfig(projectId, id)).schema).map(({ path }) => path);
  const gone = difference(await pathsOf(liveId), await pathsOf(configId));
  return gone.length > 0
    ? [{ name: "Fields", outcome: "warning", detail: `Results will no longer have: ${gone.join(", ")}.` }]
    : [];
}

async function lentChecks(configId: string): Promise<Check[]> {
  const { length } = await lentTo(configId);
  const detail = `It learned from ${formatCount(length, "reviewed document")}. Approving it copies them into the tuning set, where they outlive their batches.`;
  return length > 0 ? [{ name: "Reviewed documents", outcome: "passed", detail }] : [];
}

/** That of the run that made a config, or else of the latest. */
export async function briefBehind(projectId: string, configId: string): Promise<Brief> {
  const latestRun = (where: object) =>
    db().run.findFirst({ where: { projectId, ...where }, orderBy: { number: "desc" }, select: { brief: true } });
  const run = (await latestRun({ iterations: { some: { configId } } })) ?? (await latestRun({}));
  return briefSchema.parse(run?.brief ?? {});
}

/** How a config stands against the live one, and against the guardrails of its brief. */
export async function checksFor(projectId: string, configId: string, liveId: string | null): Promise<Check[]> {
  const config = await storedConfig(projectId, configId);
  // Refuses uploaded predictions, which cannot go live.
  const { schema } = pipelineOf(config);
  const evaluation = await evidenceFor(projectId, configId);
  const replaces = liveId !== null && liveId !== configId;
  const shape = replaces ? await shapeChecks(projectId, configId, liveId) : [];
  if (!evaluation) return [accuracyCheck(null), ...shape];
  const brief = await briefBehind(projectId, configId);
  return [
    await automationCheck(projectId, evaluation),
    accuracyCheck(evaluation),
    ...unmeasuredChecks(evaluation, schema),
    ...deletionChecks(config),
    ...(await lentChecks(configId)),
    ...(replaces ? [await liveCheck(projectId, evaluation, liveId)] : []),
    ...shape,
    costCheck(evaluation, brief),
    ...segmentChecks(evaluation, brief),
  ];
}
