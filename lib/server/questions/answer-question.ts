import { z } from "zod";
import { DocTuneError } from "@/lib/errors";
import { db } from "@/lib/server/db";
import { operation } from "@/lib/server/operation";
import { sentencesSchema } from "./ask-question";

/** `before` is the answer that is being corrected, so that nobody overwrites one that they have not seen. */
export const answerQuestion = operation({
  input: z.object({
    projectId: z.string(),
    questionId: z.string(),
    answer: sentencesSchema,
    before: z.string().nullable().default(null),
  }),
  needs: "label",
  async run({ projectId, questionId, answer, before }, actor) {
    const where = { id: questionId, projectId };
    const data = { answer, answererId: actor.userId, answeredAt: new Date() };
    const { count } = await db().question.updateMany({ where: { ...where, answer: before }, data });
    if (count > 0) return {};
    const current = await db().question.findUnique({ where });
    if (!current) throw new DocTuneError("not-found", "This question has been withdrawn.");
    throw new DocTuneError("conflict", `Someone has just answered this: “${current.answer}”`);
  },
});
