import { z } from "zod";
import { placeSchema } from "@/lib/labels/label";
import { operation } from "@/lib/server/operation";
import { findDocument } from "@/lib/server/store/documents";
import { addQuestion } from "@/lib/server/store/questions";

export const sentencesSchema = z.string().trim().min(1, "Write something first.").max(4000);

/**
 * Puts a question in the project's inbox, perhaps about one document and one place in its label. It never changes
 * a label.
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
    return addQuestion({ ...question, askerId: actor.userId });
  },
});
