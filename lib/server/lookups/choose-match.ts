import { z } from "zod";
import { DocTuneError } from "@/lib/errors";
import { LONGEST_CELL } from "@/lib/exchange/read-lookup-table";
import type { Matches } from "@/lib/review/findings";
import { db } from "@/lib/server/db";
import { operation } from "@/lib/server/operation";
import { jobInput } from "@/lib/server/store/batches";
import { indexOf } from "@/lib/server/store/matches";
import { decideOn } from "@/lib/server/store/settle-result";

const ROWS_OFFERED = 8;

const name = z.string().max(50);

async function indexNamed(where: { projectId: string; name: string }) {
  const lookup = await db().lookup.findFirst({ where, select: { id: true, version: true } });
  if (!lookup) throw new DocTuneError("not-found", "This look-up has been removed.");
  return indexOf(db(), lookup);
}

/** The rows that are most like some words, or that have them as their id. */
export const searchLookup = operation({
  input: z.object({ projectId: z.string(), name, query: z.string().max(LONGEST_CELL) }),
  needs: "label",
  run: async ({ query, ...where }) =>
    (await indexNamed(where)).search(query, ROWS_OFFERED).map(([id, text, about]) => ({ id, text, about })),
});

/** A reviewer names the row by its id, or says with null that the table has none for this document. */
export const chooseMatch = operation({
  input: jobInput.extend({ name, row: z.string().max(LONGEST_CELL).nullable() }),
  needs: "label",
  async run({ name, row: id, ...ids }) {
    const row =
      id === null ? null : (await indexNamed({ projectId: ids.projectId, name })).rows.find(([own]) => own === id);
    if (row === undefined) throw new DocTuneError("conflict", "The table has no row with this id any more.");
    await decideOn(ids, (job) => {
      const matches = job.matches as Matches;
      if (!Object.hasOwn(matches, name)) throw new DocTuneError("not-found", "This document has no such look-up.");
      return { matches: { ...matches, [name]: { ...matches[name], status: "chosen", id, text: row?.[1] ?? null } } };
    });
  },
});
