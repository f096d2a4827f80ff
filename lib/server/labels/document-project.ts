import { db } from "@/lib/server/db";
import { pipelineOf } from "@/lib/server/store/configs";
import { type StoredProject, storedProject, type Transaction } from "@/lib/server/store/projects";

/**
 * A document's project, with the fields that its label is in. A processed document under review has those of the
 * config that read it, whatever has happened to the project's since.
 */
export async function projectOfDocument(
  { projectId, documentId }: { projectId: string; documentId: string },
  client: Transaction = db(),
): Promise<StoredProject> {
  const project = await storedProject(projectId, client);
  const job = await client.job.findFirst({
    where: { projectId, documentId },
    select: { batch: { select: { config: { select: { number: true, yaml: true } } } } },
  });
  return job ? { ...project, schema: pipelineOf(job.batch.config).schema } : project;
}
