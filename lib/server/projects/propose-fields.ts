import { randomUUID } from "node:crypto";
import { range } from "es-toolkit";
import { z } from "zod";
import { readSettingsSchema } from "@/lib/config/read-settings";
import { DocTuneError, fallBackTo } from "@/lib/errors";
import { proposeByModel } from "@/lib/proposals/by-model";
import { tellingPages } from "@/lib/proposals/telling-pages";
import { DEFAULT_SPEND_LIMIT } from "@/lib/providers/budget";
import { compute } from "@/lib/server/compute";
import { db } from "@/lib/server/db";
import { environmentFor } from "@/lib/server/model-endpoints/environment-for";
import { operation } from "@/lib/server/operation";
import { localFile } from "@/lib/server/storage";

/** Someone waits while these are read. */
const SAMPLE = { documents: 8, pages: 50 };
const SHOWN_TO_MODEL = { documents: 3, characters: 8000 };

const read = readSettingsSchema.parse({});

/** Test documents are never looked at, and one that cannot be read is passed over. */
async function sampleOf(projectId: string) {
  const documents = await db().document.findMany({
    where: { projectId, split: "eval", pages: { lte: SAMPLE.pages } },
    select: { hash: true, pages: true },
    orderBy: { hash: "asc" },
    take: SAMPLE.documents,
  });
  const readable = documents.map(async ({ hash, pages }) => {
    const ocrOnly = Object.fromEntries(tellingPages(range(1, pages + 1)).map((page) => [page, 1]));
    const part = { file: await localFile(hash), ocrOnly };
    return compute()
      .outline({ ...part, settings: read })
      .then(() => [part], fallBackTo([]));
  });
  return (await Promise.all(readable)).flat();
}

/** Proposes fields from the tuning documents' pages, and stores nothing. A model is asked only when one is named. */
export const proposeFields = operation({
  input: z.object({ projectId: z.string(), model: z.string().min(1).max(200).optional() }),
  needs: "tune",
  async run({ projectId, model }) {
    const sample = await sampleOf(projectId);
    const own = { ...(await compute().proposeFields({ parts: sample, read })), documents: sample.length };
    if (!model) return own;
    if (sample.length === 0) throw new DocTuneError("invalid", "There is no document to show to the model.");

    const account = `proposals:${randomUUID()}`;
    const { models } = await environmentFor({ projectId, account, purpose: "proposals", limit: DEFAULT_SPEND_LIMIT });
    const parts = sample.slice(0, SHOWN_TO_MODEL.documents).map((part) => ({ part, read }));
    const transcripts = await Promise.all(parts.map((part) => compute().transcribe({ ...part, form: "plain" })));
    const proposals = await proposeByModel({
      model: models.get(model),
      texts: transcripts.map(({ lines }) =>
        lines
          .map(({ text }) => text)
          .join("\n")
          .slice(0, SHOWN_TO_MODEL.characters),
      ),
      own: own.proposals,
      isPrinted: async (value) =>
        (await Promise.all(parts.map((part) => compute().locate({ ...part, value })))).flat().length > 0,
    });
    return { ...own, proposals };
  },
});
