import { db } from "@/lib/server/db";
import { readEntries } from "@/lib/server/store/run-journal";

/** What a run said at its end about each field that it could not mend. Empty until then. */
export async function adviceView({ projectId, runId }: { projectId: string; runId: string }) {
  const fields = (await readEntries(runId, ["advice"])).at(-1)?.fields ?? [];
  if (fields.length === 0) return [];
  const stored = await db().document.findMany({
    where: { projectId, split: { not: null }, hash: { in: fields.flatMap(({ documents }) => documents) } },
    orderBy: { name: "asc" },
    distinct: "hash",
    select: { id: true, name: true, hash: true },
  });
  return fields.map((advice) => ({
    ...advice,
    documents: advice.documents.flatMap((own) =>
      stored.flatMap(({ id, name, hash }) => (hash === own ? { id, name } : [])),
    ),
  }));
}
