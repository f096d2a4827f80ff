import { compact, uniq } from "es-toolkit";
import { z } from "zod";
import { db } from "@/lib/server/db";
import { operation } from "@/lib/server/operation";
import { liveApproval } from "@/lib/server/store/live-config";

/**
 * Fills a line-up to two. The challenger is the newest run's best; the reference is the baseline, or else the live
 * config, the newest that a person made, or where that run began.
 */
export const suggestLineUp = operation({
  input: z.object({ projectId: z.string(), configIds: z.array(z.string()) }),
  needs: "view",
  async run({ projectId, configIds }) {
    if (configIds.length >= 2) return configIds;
    const kept = (order: "asc" | "desc") =>
      db().iteration.findFirst({
        where: { run: { projectId }, kept: true },
        orderBy: [{ run: { number: "desc" } }, { number: order }],
      });
    const [people, live, best, first] = await Promise.all([
      db().config.findMany({
        where: { projectId, OR: [{ pinned: true }, { author: "person" }] },
        orderBy: [{ pinned: "desc" }, { number: "desc" }],
        select: { id: true, pinned: true },
        take: 2,
      }),
      liveApproval(projectId),
      kept("desc"),
      kept("asc"),
    ]);
    const references = compact([
      people.find(({ pinned }) => pinned)?.id,
      live?.configId,
      ...people.map(({ id }) => id),
      first?.configId,
    ]);
    const chosen = uniq(
      compact([
        ...configIds,
        ...(configIds.length === 0 ? [best?.configId] : []),
        references[0],
        best?.configId,
        ...references,
      ]),
    ).slice(0, 2);
    const rank = (id: string) => (references.includes(id) ? references.indexOf(id) : references.length);
    return chosen.sort((a, b) => rank(a) - rank(b));
  },
});
