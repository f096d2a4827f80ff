// An agent reads tuning documents and writes about them. When one is deleted, what may quote it goes too.
import { difference, isEqual, mapValues } from "es-toolkit";
import { pastedValueFinder, sentencesOf, textsIn } from "@/lib/optimizer/guardrails/pasted-values";
import type { Prisma } from "@/lib/server/generated/client";
import type { Transaction } from "@/lib/server/store/projects";
import { isJsonObject, type Json } from "@/lib/values/json";

const REMOVED = "[Removed with a deleted document.]";

/** Working memory, which quotes pages freely. A run that has lost it goes on from its log. */
const PASSING_ENTRIES = ["answer", "thought", "draft"];
const WORDED_ENTRIES = ["note", "finish", "stop", "proposal", "opening", "warning", "notice"];
/** Of entries and checks, the parts that code reads. */
const NOT_PROSE = ["kind", "key", "field", "compare", "name", "outcome"];

export type Redact = <Value extends Json>(value: Value) => Value;

/** Takes out each sentence that quotes a value of the `deleted` labels, unless a `kept` label or the schema has it too. */
export function redactor({ deleted, kept, schema }: { deleted: Json[]; kept: Json[]; schema: Json }): Redact {
  const findValue = pastedValueFinder(difference(textsIn(deleted), textsIn(kept)), JSON.stringify(schema));
  function redact(value: Json): Json {
    if (Array.isArray(value)) return value.map(redact);
    if (isJsonObject(value))
      return mapValues(value, (part, key) => (NOT_PROSE.includes(`${key}`) ? part : redact(part)));
    if (typeof value !== "string" || !findValue(value)) return value;
    const rest = sentencesOf(value).map((sentence) => (findValue(sentence) ? REMOVED : sentence));
    // A value such as "St. Ives" spans two sentences.
    return findValue(rest.join(" ")) ? REMOVED : rest.join(" ");
  }
  return redact as Redact;
}

async function cleanJournals(transaction: Transaction, run: Prisma.RunWhereInput, redact: Redact): Promise<void> {
  await transaction.runMessage.deleteMany({ where: { run } });
  await transaction.runEntry.deleteMany({ where: { run, kind: { in: PASSING_ENTRIES } } });
  for (const row of await transaction.runEntry.findMany({
    where: { run, kind: { in: ["step", ...WORDED_ENTRIES] } },
  })) {
    const stored = JSON.parse(row.entry);
    const { kind, tool, problem } = stored;
    // Steps are counted, so they stay, without their words.
    const entry = JSON.stringify(
      kind === "step" ? { kind, tool, input: "", problem: problem && REMOVED } : redact(stored),
    );
    if (entry !== row.entry) await transaction.runEntry.updateMany({ where: { id: row.id }, data: { entry } });
  }
}

/** Cleans the runs on these snapshots, and the project's approvals and agents' questions. What people wrote stays. */
export async function removeQuotes(
  transaction: Transaction,
  { projectId, snapshotIds, redact }: { projectId: string; snapshotIds: string[]; redact: Redact },
): Promise<void> {
  async function redactRows<Words extends Record<string, Json>, Key>(
    rows: { where: Key; words: Words }[],
    update: (change: { where: Key; data: Words }) => Promise<unknown>,
  ) {
    for (const { where, words } of rows) {
      const data = redact(words);
      if (!isEqual(data, words)) await update({ where, data });
    }
  }
  const byId = <Row extends { id: unknown }>(rows: Row[]) =>
    rows.map(({ id, ...words }) => ({ where: { id: id as Row["id"] }, words }));

  const run = { snapshotId: { in: snapshotIds } };
  await cleanJournals(transaction, run, redact);
  const iterations = await transaction.iteration.findMany({
    where: { run },
    select: { runId: true, number: true, title: true, hypothesis: true, verdict: true },
  });
  await redactRows(
    iterations.map(({ runId, number, ...words }) => ({ where: { runId, number }, words })),
    (change) => transaction.iteration.updateMany(change),
  );
  const made = { iterations: { some: { run } } };
  await redactRows(
    byId(await transaction.config.findMany({ where: made, select: { id: true, reason: true } })),
    (change) => transaction.config.updateMany(change),
  );
  await redactRows(
    byId(await transaction.run.findMany({ where: run, select: { id: true, message: true } })),
    (change) => transaction.run.updateMany(change),
  );
  const asked = { projectId, askerId: null };
  await redactRows(
    byId(await transaction.question.findMany({ where: asked, select: { id: true, text: true } })),
    (change) => transaction.question.updateMany(change),
  );
  const approvals = await transaction.approval.findMany({
    where: { projectId },
    select: { number: true, checks: true },
  });
  await redactRows(
    approvals.map(({ number, checks }) => ({ where: { projectId, number }, words: { checks: checks as Json[] } })),
    (change) => transaction.approval.updateMany(change),
  );
  await transaction.run.updateMany({ where: run, data: { revision: { increment: 1 } } });
}
