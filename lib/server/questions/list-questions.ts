import { z } from "zod";
import { db } from "@/lib/server/db";
import type { Prisma } from "@/lib/server/generated/client";
import { operation } from "@/lib/server/operation";

export async function questionsWhere(where: Prisma.QuestionWhereInput) {
  const name = { select: { name: true } };
  const questions = await db().question.findMany({
    where,
    include: { asker: name, answerer: name, document: { select: { id: true, name: true, split: true } } },
    orderBy: { createdAt: "asc" },
  });
  return questions.map(({ id, document, place, text, answer, asker, answerer, createdAt, answeredAt }) => ({
    id,
    document,
    place,
    text,
    answer,
    asker: asker?.name ?? null,
    answerer: answerer?.name ?? null,
    createdAt: createdAt.toISOString(),
    answeredAt: answeredAt?.toISOString() ?? null,
  }));
}

export const listQuestions = operation({
  input: z.object({ projectId: z.string() }),
  needs: "view",
  run: ({ projectId }) => questionsWhere({ projectId }),
});
