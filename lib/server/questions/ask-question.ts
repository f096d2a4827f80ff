import { z } from "zod";
import { placeSchema } from "@/lib/labels/label";
import { db } from "@/lib/server/db";
import { findDocument } from "@/lib/server/documents/find-document";
import { operation } from "@/lib/server/operation";

export const sentencesSchema = z.string().trim().min(1, "Write something first.").max(4000);

/**
 * Puts a question in the project's inbox, perhaps about one document and one place in its label. It never changes
 * a label, so a run may ask too. The same question is not asked twice while it is open.
 */
export const askQuestion = operation({
  input: z.object({
    projectId: z.string(),
    documentId: z.string().nullable().default(null),
    place: placeSchema.nullable().default(null),
    text: sentencesSchema,
  }),
  needs: "label",
  async run(question, actor) {
    const { projectId, documentId } = question;
    if (documentId) await findDocument({ projectId, documentId }, { id: true });
    const select = { id: true };
    const asked = await db().question.findFirst({ where: { ...question, answer: null }, select });
    return asked ?? db().question.create({ data: { ...question, askerId: actor.userId }, select });
  },
});
