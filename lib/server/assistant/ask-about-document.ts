import { randomUUID } from "node:crypto";
import { z } from "zod";
import { askDocument, QUERY_SPEND_LIMIT, type Query, type Reply } from "@/lib/assistant/ask-document";
import { SKILL_NAMES } from "@/lib/assistant/task";
import { VIEWED_DOCUMENT } from "@/lib/server/audit-trail";
import { documentSkillsFolder } from "@/lib/server/home";
import { environmentFor } from "@/lib/server/model-endpoints/environment-for";
import { operation } from "@/lib/server/operation";
import { type Actor, authorize, may } from "@/lib/server/permissions";
import { queryInput } from "./study-document";
import { subjectInput, withSubject } from "./with-subject";

const askInput = subjectInput.extend({
  query: queryInput,
  skill: z.enum(SKILL_NAMES).optional(),
  signal: z.instanceof(AbortSignal).optional(),
});

export type AskedQuery = z.infer<typeof askInput> & Pick<Query, "earlier" | "onStep">;

/** Viewers spend nothing, so they get what there is without a model. */
export async function answerQuery({ projectId, document, ...query }: AskedQuery, actor: Actor): Promise<Reply> {
  const maySpend = may(await authorize(actor, projectId, "view"), "label");
  const allowance = { projectId, account: `question:${randomUUID()}`, purpose: "questions", limit: QUERY_SPEND_LIMIT };
  const { models } = await environmentFor({ ...allowance, signal: query.signal });
  const model = maySpend && models.list.length > 0 ? models.get() : undefined;
  const embedder = maySpend ? models.embedder : undefined;
  const skillsFolder = documentSkillsFolder();
  return withSubject({ projectId, document }, (subject) =>
    askDocument({ ...subject, ...query, skillsFolder, model, embedder }),
  );
}

/** One question on its own, of which nothing is kept. */
export const askAboutDocument = operation({ input: askInput, needs: "view", audit: VIEWED_DOCUMENT, run: answerQuery });
