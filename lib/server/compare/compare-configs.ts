import { sortBy, sumBy, uniq } from "es-toolkit";
import type { ReviewRule } from "@/lib/config/review-settings";
import { automationUnder } from "@/lib/pipeline/review/automation";
import { db } from "@/lib/server/db";
import { operation } from "@/lib/server/operation";
import { titleOf } from "@/lib/server/store/configs";
import { type StoredEvaluation, storedEvaluation } from "@/lib/server/store/evaluations";
import { markedDocuments } from "@/lib/server/store/marks";
import { reviewRuleOf } from "@/lib/server/store/review-rule";
import { compareEvaluations } from "./changes";
import { lineUp, lineUpInput } from "./line-up";

const OTHERS_DRAWN = 300;

/** From the start of its run until it was found. */
async function timeToFind(configId: string): Promise<number | null> {
  const iteration = await db().iteration.findFirst({ where: { configId } });
  if (!iteration) return null;
  const { _sum } = await db().iteration.aggregate({
    where: { runId: iteration.runId, number: { lte: iteration.number } },
    _sum: { milliseconds: true },
  });
  return _sum.milliseconds;
}

/** Values a page that a person would check, and wrong ones that no one would. Uploads have no confidences to go by. */
async function workOf(evaluation: StoredEvaluation, rule: ReviewRule, uploaded: boolean) {
  const documents = await markedDocuments(evaluation);
  const pages = sumBy(documents, (document) => document.pages) || 1;
  const { cells, right } = evaluation.summary;
  const point = uploaded ? null : automationUnder(rule, documents);
  return {
    automation: point,
    wrongPerPage: (cells - right) / pages,
    checksPerPage: point && (point.values - point.automated) / pages,
    unnoticedPerPage: point && point.wrong / pages,
  };
}

/** The paired verdict, and each field and segment with those that fell furthest first. */
async function standingOf(before: StoredEvaluation, after: StoredEvaluation) {
  const { changes, ...comparison } = await compareEvaluations(before, after);
  function partsOf(by: "field" | "segment") {
    const [was, is] = [before, after].map(({ summary }) => new Map(summary[`${by}s`]));
    const [better, worse] = (["better", "worse"] as const).map((way) => {
      const counts = new Map<string | null, number>();
      for (const change of changes) {
        for (const field of change[way]) {
          const name = by === "field" ? field : change.segment;
          counts.set(name, (counts.get(name) ?? 0) + 1);
        }
      }
      return counts;
    });
    const parts = uniq([...was.keys(), ...is.keys()]).map((name) => ({
      name,
      difference: (is.get(name)?.accuracy ?? 1) - (was.get(name)?.accuracy ?? 1),
      better: better.get(name) ?? 0,
      worse: worse.get(name) ?? 0,
    }));
    return sortBy(parts, ["difference", ({ worse }) => -worse]);
  }
  return { ...comparison, field: partsOf("field"), segment: partsOf("segment") };
}

/** Configs side by side on one snapshot, each held against the first. */
export const compareConfigs = operation({
  input: lineUpInput,
  needs: "view",
  async run(input) {
    const { projectId } = input;
    const [{ snapshot, snapshots, configs }, reviewRule] = await Promise.all([lineUp(input), reviewRuleOf(projectId)]);
    const split = snapshot.testDocuments > 0 ? "test" : "eval";
    const evaluations = await Promise.all(
      configs.map(({ figure }) => figure && storedEvaluation({ projectId, evaluationId: figure.evaluationId })),
    );
    const [reference] = evaluations;

    const [{ _sum: labels }, others] = await Promise.all([
      db().snapshotDocument.aggregate({
        where: { snapshotId: snapshot.id, split },
        _sum: { values: true, acceptedDrafts: true },
      }),
      db().evaluation.findMany({
        where: { snapshotId: snapshot.id, measure: split, configId: { notIn: input.configIds } },
        orderBy: { createdAt: "desc" },
        take: OTHERS_DRAWN,
        select: {
          accuracy: true,
          costPerPage: true,
          millisecondsPerPage: true,
          config: { select: { id: true, number: true, name: true } },
        },
      }),
    ]);

    return {
      projectId,
      snapshot,
      snapshots,
      reviewRule,
      labels: { values: labels.values ?? 0, acceptedDrafts: labels.acceptedDrafts ?? 0 },
      others: others.map(({ config, ...figures }) => ({ ...figures, id: config.id, title: titleOf(config) })),
      configs: await Promise.all(
        configs.map(async (config, index) => {
          const evaluation = evaluations[index];
          return {
            ...config,
            millisecondsToFind: await timeToFind(config.id),
            summary: evaluation?.summary ?? null,
            work: evaluation && (await workOf(evaluation, reviewRule, config.uploaded)),
            standing: index > 0 && reference && evaluation ? await standingOf(reference, evaluation) : null,
          };
        }),
      ),
    };
  },
});

export type ComparisonView = Awaited<ReturnType<typeof compareConfigs>>;
export type Compared = ComparisonView["configs"][number];
