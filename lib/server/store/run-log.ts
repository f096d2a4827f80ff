import { printConfig } from "@/lib/config/yaml";
import { AGENT_KEY, type RunLog } from "@/lib/optimizer/run-log";
import type { Prediction } from "@/lib/pipeline/prediction";
import { db } from "@/lib/server/db";
import { addConfig, pipelineOf } from "./configs";
import type { Dataset } from "./datasets";
import { saveFitted } from "./learned-files";
import { type StoredRun, updateRun } from "./runs";
import { saveEvaluation } from "./save-evaluation";

/** A run's log in Postgres. An iteration is stored whole, with its config and its eval score, or not at all. */
export function storedLog(run: StoredRun, dataset: Dataset): Omit<RunLog, "report"> {
  const { id: runId, projectId } = run;
  const storedFiles = new Set<string>();
  return {
    async past() {
      const rows = await db().iteration.findMany({
        where: { runId },
        orderBy: { number: "asc" },
        include: { config: true },
        omit: { runId: true, configId: true, createdAt: true },
      });
      return rows.map((row) => ({ ...row, config: pipelineOf(row.config) }));
    },

    async predictions({ number }) {
      const evaluation = { measure: "eval" as const, config: { iterations: { some: { runId, number } } } };
      const rows = await db().prediction.findMany({
        where: { evaluation: { ...evaluation, snapshotId: run.snapshotId } },
        omit: { evaluationId: true, marks: true },
      });
      const stored = new Map(rows.map(({ documentId, ...prediction }) => [documentId, prediction as Prediction]));
      return new Map(
        [...dataset.documentIds].flatMap(([id, documentId]) => {
          const prediction = stored.get(documentId);
          return prediction ? [[id, prediction]] : [];
        }),
      );
    },

    async append({ iteration: { config, ...iteration }, fitted, measurement }) {
      await saveFitted({ projectId, fitted, from: dataset, stored: storedFiles }, async (transaction) => {
        const parent =
          iteration.parent === null
            ? null
            : await transaction.iteration.findUnique({ where: { runId_number: { runId, number: iteration.parent } } });
        const { id: configId } = await addConfig(transaction, {
          projectId,
          yaml: printConfig(config),
          parentId: parent?.configId ?? run.startConfigId,
          author: iteration.key.startsWith(AGENT_KEY) ? "agent" : "search",
          reason: iteration.title,
        });
        await transaction.iteration.create({ data: { ...iteration, runId, configId } });
        await saveEvaluation(transaction, { configId, measure: "eval", dataset, measurement });
        await updateRun(runId, {}, transaction);
      });
    },
  };
}
