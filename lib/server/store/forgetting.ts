// What a config has learned quotes its tuning documents. When one is deleted, it learns again from the rest.
import { learnedHashes, withCalibration, withoutLearned } from "@/lib/config/config";
import { withoutFoundRules } from "@/lib/config/found-rules";
import { parseConfig, printConfig } from "@/lib/config/yaml";
import { DocTuneError } from "@/lib/errors";
import { fitConfig } from "@/lib/pipeline/fit-config";
import { db } from "@/lib/server/db";
import { newEnvironment } from "@/lib/server/environment";
import { inFieldsOf, loadDatasets } from "./datasets";
import { despiteDeletions } from "./intact";
import { saveFitted } from "./learned-files";
import { liveApproval } from "./live-config";
import type { Transaction } from "./projects";

/** A config was fitted, and chosen, on the first snapshot whose tuning set it was measured on. */
export const FITTED_ON = {
  where: { measure: "eval" },
  orderBy: { createdAt: "asc" },
  take: 1,
  select: { snapshotId: true },
} as const;

/** A deletion may change what is in production, but never gut it. */
async function refuseToGut(transaction: Transaction, snapshotId: string, forgotten: number): Promise<void> {
  const left = await transaction.snapshotDocument.count({ where: { snapshotId, split: "eval" } });
  if (left >= forgotten) return;
  throw new DocTuneError(
    "conflict",
    `Nothing was deleted: the live config would be left with ${left} of the ${left + forgotten} documents that it learned from. An admin can approve another config, or roll this one back, first.`,
  );
}

/**
 * Takes away all that configs learned from snapshots that have just lost tuning documents, so many each. Returns the
 * hashes of the learned files, and the id of the live config if it is among them.
 */
export async function unlearn(transaction: Transaction, projectId: string, losses: Map<string, number>) {
  const rows = await transaction.config.findMany({
    where: { projectId, evaluations: { some: { measure: "eval", snapshotId: { in: [...losses.keys()] } } } },
    select: { id: true, yaml: true, forgotten: true, mustRelearn: true, evaluations: FITTED_ON },
  });
  const liveId = (await liveApproval(projectId, transaction))?.configId;
  const unlearned: { hashes: string[]; liveId?: string } = { hashes: [] };
  for (const { id, yaml, mustRelearn, evaluations, ...row } of rows) {
    const [{ snapshotId }] = evaluations;
    const lost = losses.get(snapshotId);
    if (!lost || yaml === null) continue;
    const config = parseConfig(yaml);
    const hashes = learnedHashes(config);
    if (hashes.length === 0 && !mustRelearn) continue;
    const forgotten = row.forgotten + lost;
    if (id === liveId) {
      await refuseToGut(transaction, snapshotId, forgotten);
      unlearned.liveId = id;
    }
    // Its calibration quotes no document, and measuring it again could cost money.
    const bare = withCalibration(withoutFoundRules(withoutLearned(config)), config.learned.calibration);
    const data = { yaml: printConfig(bare), forgotten, mustRelearn: true };
    await transaction.config.updateMany({ where: { id }, data });
    unlearned.hashes.push(...hashes);
  }
  return unlearned;
}

/** Fits a config again, with the same settings, on the documents that are left. It calls no model. */
export async function relearn(configId: string): Promise<void> {
  const { projectId, number, yaml, evaluations } = await db().config.findUniqueOrThrow({
    where: { id: configId },
    include: { evaluations: FITTED_ON },
  });
  await despiteDeletions(evaluations[0].snapshotId, async ({ snapshotId }) => {
    const from = (await loadDatasets(snapshotId)).eval;
    if (from.documents.length === 0) {
      throw new DocTuneError("conflict", `Config ${number} cannot be run: all that it learned from has been deleted.`);
    }
    const config = parseConfig(yaml ?? "");
    const fitted = await fitConfig({ config, documents: inFieldsOf(config, from), environment: newEnvironment() });
    await saveFitted({ projectId, fitted, from }, (transaction) =>
      transaction.config.updateMany({
        where: { id: configId, mustRelearn: true },
        data: { yaml: printConfig(withCalibration(fitted.config, config.learned.calibration)), mustRelearn: false },
      }),
    );
  });
}
