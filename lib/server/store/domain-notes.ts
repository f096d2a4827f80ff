import { describePlace } from "@/lib/labels/describe";
import { db } from "@/lib/server/db";
import { storedProject } from "./projects";

/**
 * What the experts have answered, a note for each question, for a run to read. An answer about a document counts
 * only while that document is in eval, and is not held out in the snapshot that the run is measured on.
 */
export async function domainNotes(projectId: string, snapshotId?: string): Promise<string[]> {
  const { schema } = await storedProject(projectId);
  const snapshots = snapshotId ? { none: { snapshotId, split: "test" as const } } : undefined;
  const answered = await db().question.findMany({
    where: { projectId, answer: { not: null }, OR: [{ documentId: null }, { document: { split: "eval", snapshots } }] },
    orderBy: { createdAt: "asc" },
  });
  return answered.map(({ place, text, answer }) => {
    const about = place ? `About ${describePlace(schema, place)}. ` : "";
    return `${about}Question: ${text} Answer: ${answer}`;
  });
}
