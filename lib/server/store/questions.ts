import { describeEntry } from "@/lib/labels/describe";
import { isSettled, type Label } from "@/lib/labels/label";
import { ownerOf } from "@/lib/review/edits";
import type { Schema } from "@/lib/schema/schema";
import { db } from "@/lib/server/db";
import type { Transaction } from "./projects";

type Edit = { schema: Schema; documentId: string; before: Label; after: Label; authorId: string | null };

/** Settling a value answers the open questions about it, with that value. */
export async function closeQuestions(transaction: Transaction, { schema, documentId, before, after, authorId }: Edit) {
  const open = await transaction.question.findMany({ where: { documentId, answer: null } });
  for (const { id, place } of open) {
    const field = place && ownerOf(schema, after, place);
    if (!field || isSettled(before[field]) || !isSettled(after[field])) continue;
    const answer = `Settled as ${describeEntry(schema, place, after[place] ?? after[field])}.`;
    await transaction.question.updateMany({
      where: { id, answer: null },
      data: { answer, answererId: authorId, answeredAt: new Date() },
    });
  }
}

type Asked = { projectId: string; documentId: string | null; place: string | null; text: string };

/** The same question is not asked twice while it is open. An agent has no `askerId`. */
export async function addQuestion({ askerId, ...question }: Asked & { askerId: string | null }) {
  const select = { id: true };
  const asked = await db().question.findFirst({ where: { ...question, answer: null }, select });
  return asked ?? db().question.create({ data: { ...question, askerId }, select });
}
