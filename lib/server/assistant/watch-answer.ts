import { Readable } from "node:stream";
import type { Reply } from "@/lib/assistant/ask-document";
import type { Step } from "@/lib/assistant/steps";
import { DocTuneError } from "@/lib/errors";
import { findDocument } from "@/lib/server/documents/find-document";
import { forPeople } from "@/lib/server/faults";
import { log } from "@/lib/server/log";
import { type Actor, authorize } from "@/lib/server/permissions";
import { askAboutDocument } from "./ask-about-document";

export type AnswerEvent = { step: Step } | { reply: Reply } | { error: string };

/** The steps of a query as they happen, and then its reply or its failure. */
export async function watchAnswer(
  actor: Actor,
  input: Parameters<typeof askAboutDocument>[1] & { document: string },
): Promise<AsyncIterable<AnswerEvent>> {
  await authorize(actor, input.projectId, "view");
  await findDocument({ projectId: input.projectId, documentId: input.document }, { id: true });
  const events = new Readable({ objectMode: true, read() {} });
  const send = (event: AnswerEvent) => events.push(event);
  askAboutDocument(actor, { ...input, onStep: (step) => send({ step }) })
    .then((reply) => send({ reply }))
    .catch((err) => {
      if (!(err instanceof DocTuneError || input.signal?.aborted)) log.error({ err }, "A question failed");
      return send({ error: forPeople(err).message });
    })
    .finally(() => events.push(null));
  return events;
}
