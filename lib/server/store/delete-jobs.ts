import type { Prisma } from "@/lib/server/generated/client";
import type { Transaction } from "./projects";
import { letGoOfFiles } from "./unused-files";

/**
 * Deletes processed documents with their reviews, under their batch's lock. Once that is committed, the caller removes
 * `files` with `removeUnusedFiles`.
 */
export async function deleteJobs(transaction: Transaction, where: Prisma.JobWhereInput) {
  const jobs = await transaction.job.findMany({
    where,
    select: { id: true, hash: true, kept: { select: { split: true } } },
  });
  const files = jobs.flatMap(({ hash }) => hash ?? []);
  await transaction.document.deleteMany({ where: { split: null, jobs: { some: where } } });
  await transaction.job.deleteMany({ where });
  await letGoOfFiles(transaction, files);
  return { jobs, files };
}
