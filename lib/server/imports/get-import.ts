import { db } from "@/lib/server/db";
import { operation } from "@/lib/server/operation";
import { findImport, importInput } from "@/lib/server/store/staging";

const MOST_LISTED = 300;

/** How an import is going. Files with something to say come first. */
export const getImport = operation({
  input: importInput,
  needs: "label",
  async run(ids) {
    const { id: importId, status, notes } = await findImport(ids);
    const [groups, files] = await Promise.all([
      db().importFile.groupBy({ by: ["outcome"], where: { importId }, _count: true }),
      db().importFile.findMany({
        where: { importId },
        select: { name: true, outcome: true, message: true },
        orderBy: [{ message: { sort: "asc", nulls: "last" } }, { name: "asc" }],
        take: MOST_LISTED,
      }),
    ]);
    const counts = { waiting: 0, imported: 0, skipped: 0, refused: 0 };
    for (const { outcome, _count } of groups) counts[outcome] = _count;
    return { status, notes, counts, files };
  },
});
