import { randomUUID } from "node:crypto";
import { isArchive } from "@/lib/exchange/file-names";
import { db } from "@/lib/server/db";
import type { Processor } from "@/lib/server/queues";
import { flushStaged, removeStaged, stagedPath } from "@/lib/server/store/staging";
import { importFiles } from "./import-files";
import { ImportReport } from "./import-report";
import { unpack } from "./unpack";

/** Puts each archive's files in its place, as if it were a folder of its name. */
async function unpackArchives(importId: string, report: ImportReport): Promise<void> {
  const waiting = await db().importFile.findMany({ where: { importId, outcome: "waiting" } });
  for (const archive of waiting.filter(({ name }) => isArchive(name))) {
    const files = await report.attempt(archive.name, () => unpack(archive, importId));
    if (!files) continue;
    await flushStaged(
      importId,
      files.flatMap(({ id }) => id ?? []),
    );
    await db().$transaction([
      db().importFile.createMany({
        data: files.map(({ id, name, message }) => ({
          id: id ?? randomUUID(),
          importId,
          name: `${archive.name}/${name}`,
          outcome: id ? "waiting" : "refused",
          message,
        })),
        skipDuplicates: true,
      }),
      db().importFile.delete({ where: { id: archive.id } }),
    ]);
    await removeStaged(importId, archive.id);
  }
}

async function end(importId: string, status: "finished" | "failed", notes: string[]): Promise<void> {
  await db().import.updateMany({ where: { id: importId, status: "importing" }, data: { status, notes } });
  await removeStaged(importId);
}

/** Documents and labels go in together at the end, so a second attempt simply starts again. */
async function executeImport(importId: string): Promise<void> {
  const job = await db().import.findUnique({ where: { id: importId, status: "importing" } });
  if (!job) return removeStaged(importId);
  const onFile: ConstructorParameters<typeof ImportReport>[0] = ({ name, ...data }) =>
    db().importFile.updateMany({ where: { importId, name }, data });

  await unpackArchives(importId, new ImportReport(onFile));
  const files = await db().importFile.findMany({ where: { importId, outcome: { not: "refused" } } });
  const { notes } = await importFiles(
    files.map(({ id, name }) => ({ name, path: stagedPath(importId, id) })),
    { projectId: job.projectId, authorId: job.userId, areStaged: true, onFile },
  );
  await db().importFile.deleteMany({ where: { importId, outcome: "waiting" } });
  await end(importId, "finished", notes);
}

export const importProcessor: Processor<"import"> = {
  // They take turns at the threads, so a short import need not wait for long ones to end.
  concurrency: 6,
  process: ({ importId }) => executeImport(importId),
  giveUp: ({ importId }, error) => end(importId, "failed", [error.message]),
  unfinished: async () =>
    (await db().import.findMany({ where: { status: "importing" } })).map(({ id }) => ({ importId: id })),
};
