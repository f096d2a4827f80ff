import { db } from "@/lib/server/db";
import type { Run } from "@/lib/server/generated/client";
import { inSets } from "@/lib/server/store/documents";
import { takeSnapshot } from "@/lib/server/store/take-snapshot";

/** Copies rows within Postgres. `t` is the row, and `changes` are the arguments of `jsonb_build_object`. */
const copy = (table: string, from: string, changes: string) =>
  db().$executeRawUnsafe(
    `INSERT INTO "${table}" SELECT copy.* FROM "${table}" t ${from}, jsonb_populate_record(t, jsonb_build_object(${changes})) copy`,
  );

/** A copy's id is its original's, an underscore and a number. */
const originalOf = (id: string) => `split_part(${id}, '_', 1)`;
const times = (count: number) => `CROSS JOIN generate_series(1, ${count}) n`;

/** Copies the runs, with their configs, evaluations and predictions, until there are `runs`. */
async function copyRuns(runs: number): Promise<void> {
  const [present, configs] = [await db().run.count(), await db().config.count()];
  const each = times(runs / present - 1);
  const numbered = (...columns: string[]) => columns.map((name) => `'${name}', t."${name}" || '_' || n`).join(", ");
  await copy(
    "Run",
    each,
    `${numbered("id")}, 'number', t.number + n * ${present}, 'brief', jsonb_set(t.brief, '{seed}', to_jsonb(n / 2))`,
  );
  await copy("Config", each, `${numbered("id", "parentId")}, 'number', t.number + n * ${configs}`);
  await copy("Iteration", each, numbered("runId", "configId"));
  await copy("Evaluation", each, numbered("id", "configId"));
  await copy("Prediction", each, numbered("evaluationId"));
}

/** Moves a run's copy to a snapshot of all the documents. Each has the predictions that its original has. */
async function widenRun({ id: runId, snapshotId: earlier }: Run, snapshotId: string): Promise<void> {
  await db().run.update({ where: { id: runId }, data: { snapshotId } });
  await db().evaluation.updateMany({
    where: { snapshotId: earlier, config: { iterations: { some: { runId } } } },
    data: { snapshotId },
  });
  await copy(
    "Prediction",
    `JOIN "Evaluation" e ON e.id = t."evaluationId" AND e."snapshotId" = '${snapshotId}'
     JOIN "SnapshotDocument" s ON s."snapshotId" = e."snapshotId" AND s."documentId" <> t."documentId"
       AND ${originalOf('s."documentId"')} = t."documentId"`,
    `'documentId', s."documentId"`,
  );
}

/** Grows the installation's only project by copying what it holds. Returns a copy of its first run that has every document. */
export async function growProject(projectId: string, { documents, runs }: { documents: number; runs: number }) {
  const copies = Math.ceil(documents / (await db().document.count({ where: inSets(projectId) }))) - 1;
  await copy(
    "Document",
    `JOIN generate_series(1, ${copies}) n ON t.split IS NOT NULL`,
    `'id', t.id || '_' || n, 'name', n || '/' || t.name`,
  );
  // One copy of each is still to be labelled.
  await db().document.updateMany({
    where: { name: { startsWith: "1/" } },
    data: { label: {}, revision: 0, progress: "unlabelled" },
  });
  const number = runs - (await db().run.count()) + 1;
  await copyRuns(runs);
  await db().$executeRaw`ANALYZE`;
  const run = await db().run.findFirstOrThrow({ where: { number } });
  await widenRun(run, (await takeSnapshot(projectId)).id);
  return run.id;
}

/** Grows the only batch in the same way. */
export async function growBatch(documents: number): Promise<void> {
  const size = await db().job.count();
  await copy("Job", times(documents / size - 1), `'id', t.id || '_' || n, 'position', t.position + n * ${size}`);
}
