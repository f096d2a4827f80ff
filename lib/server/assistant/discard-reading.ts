import { z } from "zod";
import { isReadingOf } from "@/lib/assistant/model-readings";
import type { Box } from "@/lib/documents/page";
import { db } from "@/lib/server/db";
import { operation } from "@/lib/server/operation";
import { documentInput, findDocument } from "@/lib/server/store/documents";
import { boxSchema } from "@/lib/server/store/results";

/** Forgets, for everyone, what models have made of one region. */
export const discardReading = operation({
  input: documentInput.extend({ page: z.int().min(1), box: boxSchema }),
  needs: "label",
  async run({ page, box, ...ids }) {
    const { id: documentId } = await findDocument(ids, { id: true });
    const readings = await db().modelReading.findMany({ where: { documentId, page }, select: { id: true, box: true } });
    const own = readings.filter((reading) => isReadingOf({ page, box: reading.box as Box }, { page, box }));
    await db().modelReading.deleteMany({ where: { id: { in: own.map(({ id }) => id) } } });
  },
});
