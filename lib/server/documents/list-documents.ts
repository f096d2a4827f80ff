import { z } from "zod";
import { PROGRESSES } from "@/lib/labels/progress";
import type { Split } from "@/lib/labels/split";
import { db } from "@/lib/server/db";
import { operation } from "@/lib/server/operation";
import { inSets, splitSchema } from "@/lib/server/store/documents";

const PAGE_SIZE = 50;
const MOST_SEGMENTS = 200;

/** Lenient, because it is read from a page's address. */
export const documentFilterSchema = z.object({
  search: z.string().max(200).optional().catch(undefined),
  split: splitSchema.optional().catch(undefined),
  progress: z.enum(PROGRESSES).optional().catch(undefined),
  segment: z.string().optional().catch(undefined),
  page: z.coerce.number().int().min(1).max(1e6).default(1).catch(1),
});

export function documentsMatching(
  projectId: string,
  { search, page: _, ...filter }: z.infer<typeof documentFilterSchema>,
) {
  const name = search ? { contains: search.replace(/[\\%_]/g, "\\$&"), mode: "insensitive" as const } : undefined;
  return { projectId, name, ...filter, split: filter.split ?? { not: null } };
}

/** One page of a project's documents, and the counts of all of them. */
export const listDocuments = operation({
  input: z.object({ projectId: z.string(), filter: documentFilterSchema.prefault({}) }),
  needs: "view",
  async run({ projectId, filter }) {
    const where = documentsMatching(projectId, filter);
    const [matching, counts, segments] = await Promise.all([
      db().document.count({ where }),
      db().document.groupBy({ by: ["split", "progress"], where: inSets(projectId), _count: true }),
      db().document.groupBy({
        by: ["segment"],
        where: { ...inSets(projectId), segment: { not: null } },
        orderBy: { _count: { segment: "desc" } },
        take: MOST_SEGMENTS,
      }),
    ]);
    const pages = Math.max(1, Math.ceil(matching / PAGE_SIZE));
    const page = Math.min(filter.page, pages);
    const documents = await db().document.findMany({
      where,
      select: { id: true, name: true, pages: true, split: true, segment: true, progress: true },
      orderBy: [{ name: "asc" }, { id: "asc" }],
      skip: (page - 1) * PAGE_SIZE,
      take: PAGE_SIZE,
    });
    return {
      documents: documents.map((document) => ({ ...document, split: document.split as Split })),
      matching,
      page,
      pages,
      counts: counts.map(({ split, progress, _count }) => ({ split, progress, count: _count })),
      segments: segments.flatMap(({ segment }) => segment ?? []),
    };
  },
});
