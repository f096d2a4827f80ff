import type { FieldAdvice } from "@/lib/optimizer/advice/advise";
import type { Conversation } from "@/lib/optimizer/agent/run-agent";
import type { Entry, Journal } from "@/lib/optimizer/journal";
import type { FieldAnswer } from "@/lib/pipeline/environment";
import type { Message } from "@/lib/providers/model";
import { db } from "@/lib/server/db";
import { log } from "@/lib/server/log";
import type { Dataset } from "./datasets";
import { type Loaded, writeIfIntact } from "./intact";
import type { Transaction } from "./projects";
import { addQuestion } from "./questions";
import { type StoredRun, updateRun } from "./runs";

/** With the entries that only the server reads. */
export type StoredEntry =
  | Entry
  | { kind: "question"; questionId: string }
  | { kind: "decision"; field: string; approved: boolean; from: string }
  /** One field as a model read it. It quotes a document, so it goes when the run ends. */
  | { kind: "answer"; key: string; answer: FieldAnswer }
  /** What limits each field of the winner. */
  | { kind: "advice"; fields: FieldAdvice[] }
  /** The optimizer is done, and only held-out scoring is left. */
  | { kind: "stop"; text: string };

const entryRow = (runId: string, entry: StoredEntry) => ({ runId, kind: entry.kind, entry: JSON.stringify(entry) });

export async function writeEntry(runId: string, entry: StoredEntry, client: Transaction = db()): Promise<void> {
  await client.runEntry.createMany({ data: entryRow(runId, entry) });
  await updateRun(runId, {}, client);
}

/** Oldest first. With `last`, only so many of the newest. */
export async function readEntries<Kind extends StoredEntry["kind"]>(runId: string, kinds: Kind[], last?: number) {
  const rows = await db().runEntry.findMany({
    where: { runId, kind: { in: kinds } },
    orderBy: { id: "asc" },
    take: last && -last,
  });
  return rows.map(({ id, entry }) => ({ ...(JSON.parse(entry) as Extract<StoredEntry, { kind: Kind }>), id }));
}

export async function questionsOf(runId: string) {
  const ids = (await readEntries(runId, ["question"])).map(({ questionId }) => questionId);
  return db().question.findMany({
    where: { id: { in: ids } },
    orderBy: { createdAt: "asc" },
    select: { id: true, text: true, answer: true },
  });
}

export function storedJournal({ id: runId, projectId }: StoredRun, dataset: Dataset): Journal {
  return {
    read: (...kinds) => readEntries(runId, kinds) as Promise<never[]>,
    write: (entry) => writeIfIntact(dataset, (transaction) => writeEntry(runId, entry, transaction)),
    questions: () => questionsOf(runId),
    ask: ({ text, documentId }) =>
      writeIfIntact(dataset, async (transaction) => {
        const { id } = await addQuestion({
          askerId: null,
          place: null,
          projectId,
          text,
          documentId: dataset.documentIds.get(documentId ?? "") ?? null,
        });
        await writeEntry(runId, { kind: "question", questionId: id }, transaction);
      }),
  };
}

/** Without these, a resumed run would put fields together in other calls than before, and pay for them again. */
export async function storedFieldAnswers(runId: string, loaded: Loaded): Promise<Map<string, FieldAnswer>> {
  const answers = new Map((await readEntries(runId, ["answer"])).map(({ key, answer }) => [key, answer]));
  const remember = answers.set.bind(answers);
  const unwritten: StoredEntry[] = [];
  // The fields of one call are stored together: if only some were, the rest would be asked for in a call of their own.
  function write() {
    const data = unwritten.splice(0).map((entry) => entryRow(runId, entry));
    writeIfIntact(loaded, (transaction) => transaction.runEntry.createMany({ data })).catch((err) =>
      log.warn({ err, runId }, "A field's answer could not be stored"),
    );
  }
  answers.set = (key, answer) => {
    if (answers.has(key)) return answers;
    if (unwritten.push({ kind: "answer", key, answer }) === 1) queueMicrotask(write);
    return remember(key, answer);
  };
  return answers;
}

const encoded = (message: Message) =>
  JSON.stringify(message, (_, part) =>
    part?.type === "image" && part.bytes instanceof Uint8Array
      ? { ...part, bytes: Buffer.from(part.bytes).toString("base64") }
      : part,
  );

const decoded = (text: string): Message =>
  JSON.parse(text, (_, part) =>
    part?.type === "image" && part.mediaType && typeof part.bytes === "string"
      ? { ...part, bytes: Buffer.from(part.bytes, "base64") }
      : part,
  );

export function storedConversation(runId: string, loaded: Loaded): Conversation {
  const rowOf = (message: Message) => ({ runId, message: encoded(message) });
  return {
    async load() {
      const rows = await db().runMessage.findMany({ where: { runId }, orderBy: { id: "asc" } });
      return rows.map(({ message }) => decoded(message));
    },
    async append(message) {
      await writeIfIntact(loaded, (transaction) => transaction.runMessage.createMany({ data: rowOf(message) }));
    },
    replace: (messages) =>
      writeIfIntact(loaded, async (transaction) => {
        await transaction.runMessage.deleteMany({ where: { runId } });
        await transaction.runMessage.createMany({ data: messages.map(rowOf) });
      }),
  };
}
