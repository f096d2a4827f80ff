import { describeEntry } from "@/lib/labels/describe";
import { isSettled, type Label } from "@/lib/labels/label";
import { ownerOf } from "@/lib/review/edits";
import type { Schema } from "@/lib/schema/schema";
import type { Transaction } from "@/lib/server/projects/stored-project";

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
