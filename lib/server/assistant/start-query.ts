import { setTimeout as sleep } from "node:timers/promises";
import type { Step } from "@/lib/assistant/steps";
import { DocTuneError } from "@/lib/errors";
import { storableText } from "@/lib/labels/label";
import { db } from "@/lib/server/db";
import { forPeople } from "@/lib/server/faults";
import { log } from "@/lib/server/log";
import { operation } from "@/lib/server/operation";
import type { Actor } from "@/lib/server/permissions";
import { documentInput, findDocument } from "@/lib/server/store/documents";
import { type AskedQuery, answerQuery } from "./ask-about-document";
import { getConversation, UNDER_WAY } from "./conversation";
import { queryInput } from "./study-document";

const HEARTBEAT_MILLISECONDS = 500;

/** Answers a stored question, and keeps its row up to date. It ends when the row is stopped or deleted. */
async function answerAndKeep(id: string, asked: AskedQuery, actor: Actor): Promise<void> {
  const ending = new AbortController();
  const { signal } = ending;
  async function save(data: { steps?: string; reply?: string; error?: string }) {
    const { count } = await db().documentQuery.updateMany({
      where: { id, ...UNDER_WAY },
      data: { ...data, aliveAt: new Date() },
    });
    if (count === 0) ending.abort();
  }
  async function beat() {
    while (!signal.aborted) {
      await save({}).catch((err) => log.warn({ err }, "A question's progress could not be saved"));
      await sleep(HEARTBEAT_MILLISECONDS, undefined, { signal }).catch(() => {});
    }
  }
  const steps: Step[] = [];
  function onStep(step: Step) {
    // Steps run one at a time, so a result belongs to the last.
    if (step.result !== undefined) steps.pop();
    steps.push(step);
    return save({ steps: JSON.stringify(steps) });
  }

  void beat();
  try {
    await save({ reply: JSON.stringify(await answerQuery({ ...asked, onStep, signal }, actor)) });
  } catch (err) {
    if (!(err instanceof DocTuneError || signal.aborted)) log.error({ err }, "A question failed");
    await save({ error: storableText(forPeople(err).message) });
  } finally {
    // After a failure, calls that ran beside the failed one may still be open.
    ending.abort();
  }
}

/** Returns at once. The answer is worked out whether or not the asker stays, and `getConversation` shows how far it is. */
export const startQuery = operation({
  input: documentInput.extend({ query: queryInput }),
  needs: "label",
  async run({ query, ...ids }, actor) {
    const { id: documentId } = await findDocument(ids, { id: true });
    const earlier = (await getConversation(actor, ids)).flatMap(({ query, reply }) =>
      reply ? { query, text: reply.text, citations: reply.citations } : [],
    );
    const { id } = await db().documentQuery.create({
      data: { documentId, userId: actor.userId, query: storableText(query) },
    });
    answerAndKeep(id, { projectId: ids.projectId, document: documentId, query, earlier }, actor).catch((err) =>
      log.error({ err }, "An answer could not be saved"),
    );
  },
});
