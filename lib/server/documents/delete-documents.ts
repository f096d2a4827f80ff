import { countBy, groupBy, maxBy } from "es-toolkit";
import { evaluateConfig } from "@/lib/server/evaluations/evaluate-config";
import { operation } from "@/lib/server/operation";
import { costsMoney, storedConfig } from "@/lib/server/store/configs";
import { documentsInput, inSets } from "@/lib/server/store/documents";
import { unlearn } from "@/lib/server/store/forgetting";
import { type StoredProject, type Transaction, withProjectLocked } from "@/lib/server/store/projects";
import { removeQuotes } from "@/lib/server/store/quotes";
import { redactor } from "@/lib/server/store/redactor";
import { requestDrafts } from "@/lib/server/store/request-drafts";
import { letGoOfFiles, removeUnusedFiles } from "@/lib/server/store/unused-files";
import type { Json } from "@/lib/values/json";

const frozenAs = (transaction: Transaction, documentIds: string[], projectId: string) =>
  transaction.snapshotDocument.findMany({
    where: { document: { projectId, id: { in: documentIds } } },
    include: { document: { select: { hash: true } }, snapshot: { select: { number: true } } },
  });
type Frozen = Awaited<ReturnType<typeof frozenAs>>;

/** This comes first: from here on, work that has one of the documents in hand can store nothing. */
async function markSnapshots(transaction: Transaction, frozen: Frozen): Promise<void> {
  for (const [id, lost] of Object.entries(groupBy(frozen, ({ snapshotId }) => snapshotId))) {
    const tuning = lost.flatMap(({ split, document }) => (split === "eval" ? document.hash : []));
    const data = { deletedDocuments: { increment: lost.length }, deletedTuning: { push: tuning } };
    await transaction.snapshot.updateMany({ where: { id }, data });
  }
}

/** A segment may be named after a value, such as a vendor. Its figures go with its last document. */
async function dropEmptySegments(transaction: Transaction, frozen: Frozen): Promise<void> {
  const snapshotIds = frozen.flatMap(({ snapshotId, segment }) => (segment === null ? [] : snapshotId));
  await transaction.$executeRaw`
    UPDATE "Evaluation" e SET summary = jsonb_set(summary, '{segments}', (
      SELECT coalesce(jsonb_agg(pair ORDER BY place), '[]')
      FROM jsonb_array_elements(summary->'segments') WITH ORDINALITY AS listed(pair, place)
      WHERE pair->>0 <> ALL(${frozen.flatMap(({ segment }) => segment ?? [])})
        OR EXISTS (SELECT FROM "SnapshotDocument" s WHERE s."snapshotId" = e."snapshotId" AND s.segment = pair->>0)))
    WHERE "snapshotId" = ANY(${snapshotIds})`;
}

async function redactorFor(transaction: Transaction, { schema }: StoredProject, frozen: Frozen) {
  const snapshotId = maxBy(frozen, ({ snapshot }) => snapshot.number)?.snapshotId;
  const select = { split: true, truth: true, segment: true };
  const kept = await transaction.snapshotDocument.findMany({ where: { snapshotId }, select });
  // No run has seen a test document's labels, but an approval may name its segment.
  const valuesOf = ({ split, truth, segment }: (typeof kept)[number]) => [
    split === "eval" ? (truth as Json) : null,
    segment,
  ];
  return redactor({ deleted: frozen.map(valuesOf), kept: kept.map(valuesOf), schema: schema as Json });
}

/**
 * Their labels, predictions, answers, files and caches go with them, and so does what was learned from them or quotes
 * them. Each snapshot that held one counts the loss.
 */
export const deleteDocuments = operation({
  input: documentsInput,
  needs: "tune",
  audit: { kind: "deletion", action: "Deleted documents" },
  async run({ projectId, documentIds }, actor) {
    const where = { projectId, id: { in: documentIds }, OR: [inSets(projectId), { jobs: { none: {} } }] };
    const { deleted, files, liveId } = await withProjectLocked(projectId, async (project, transaction) => {
      const documents = await transaction.document.findMany({ where, select: { hash: true } });
      const frozen = await frozenAs(transaction, documentIds, projectId);
      await markSnapshots(transaction, frozen);
      await transaction.document.deleteMany({ where });
      // Their reports name files and quote labels.
      await transaction.import.deleteMany({ where: { projectId, status: { in: ["finished", "failed"] } } });

      const tuning = frozen.filter(({ split }) => split === "eval");
      const losses = new Map(Object.entries(countBy(tuning, ({ snapshotId }) => snapshotId)));
      const { hashes, liveId } = await unlearn(transaction, projectId, losses);
      if (frozen.length > 0) {
        await dropEmptySegments(transaction, frozen);
        const redact = await redactorFor(transaction, project, frozen);
        await removeQuotes(transaction, { projectId, snapshotIds: [...losses.keys()], redact });
      }
      const files = [...documents.map(({ hash }) => hash), ...hashes];
      await letGoOfFiles(transaction, files);
      return { deleted: documents.length, files, liveId };
    });
    await removeUnusedFiles(files);
    await requestDrafts(projectId);
    // The live config learns again at once and gets a new figure, unless that would cost money.
    if (liveId && !costsMoney(await storedConfig(projectId, liveId))) {
      await evaluateConfig(actor, { projectId, configId: liveId });
    }
    return { deleted };
  },
});
