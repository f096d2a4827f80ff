import type { DocumentMemory } from "@/lib/assistant/memory";
import type { ModelReading } from "@/lib/assistant/model-readings";
import { READER_VERSION } from "@/lib/documents/read-cache";
import type { PageLayout, Region } from "@/lib/documents/region";
import { storableText } from "@/lib/labels/label";
import { db } from "@/lib/server/db";
import { Prisma } from "@/lib/server/generated/client";

const rowOf = ({ cells, text, ...region }: Region) => ({
  ...region,
  text: text.toWellFormed(),
  cells: cells ?? Prisma.DbNull,
});

const versioned = (key: string) => `${key}.v${READER_VERSION}`;

/**
 * A document's memory in Postgres. Two queries may read one page at once: the first to finish is kept.
 * Pages and notes that another version of the reader made count as unknown.
 */
export function storedMemory(documentId: string): DocumentMemory {
  return {
    async pages() {
      const pages = await db().knownPage.findMany({
        where: { documentId, readerVersion: READER_VERSION },
        omit: { documentId: true, readerVersion: true },
        include: {
          regions: { orderBy: { position: "asc" }, omit: { documentId: true, number: true, position: true } },
        },
      });
      return pages.map((page) => ({
        ...page,
        regions: page.regions.map(({ cells, ...region }) => ({
          ...region,
          cells: cells ?? undefined,
        })),
      })) as PageLayout[];
    },

    async addPages(pages) {
      const regions = pages.flatMap(({ number, regions }) =>
        regions.map((region, position) => ({ ...rowOf(region), documentId, number, position })),
      );
      await db().$transaction([
        db().knownPage.deleteMany({ where: { documentId, readerVersion: { not: READER_VERSION } } }),
        db().knownPage.createMany({
          data: pages.map(({ number, readBy, turn }) => ({
            documentId,
            number,
            readBy,
            turn,
            readerVersion: READER_VERSION,
          })),
          skipDuplicates: true,
        }),
        db().knownRegion.createMany({ data: regions, skipDuplicates: true }),
      ]);
    },

    async readings() {
      const omit = { id: true, documentId: true, createdAt: true } as const;
      return (await db().modelReading.findMany({
        where: { documentId },
        omit,
        orderBy: { createdAt: "asc" },
      })) as ModelReading[];
    },

    async addReading(reading) {
      await db().modelReading.create({ data: { ...reading, documentId, markdown: storableText(reading.markdown) } });
    },

    async note(key) {
      const row = await db().knownNote.findUnique({ where: { documentId_key: { documentId, key: versioned(key) } } });
      return row ? JSON.parse(row.value) : undefined;
    },

    async addNote(key, value) {
      await db().knownNote.createMany({
        data: { documentId, key: versioned(key), value: JSON.stringify(value) },
        skipDuplicates: true,
      });
    },
  };
}

/** The memory of the project's document that has these bytes, if it has one. */
export async function memoryOfFile(projectId: string, hash: string): Promise<DocumentMemory | undefined> {
  const document = await db().document.findFirst({
    where: { projectId, hash },
    select: { id: true },
    orderBy: { id: "asc" },
  });
  return document ? storedMemory(document.id) : undefined;
}
