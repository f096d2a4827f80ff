import { z } from "zod";
import { db } from "@/lib/server/db";
import { operation } from "@/lib/server/operation";

/** Only while it has no answer. */
export const withdrawQuestion = operation({
  input: z.object({ projectId: z.string(), questionId: z.string() }),
  needs: "label",
  run: ({ projectId, questionId }) => db().question.deleteMany({ where: { id: questionId, projectId, answer: null } }),
});
