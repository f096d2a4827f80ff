import { randomUUID } from "node:crypto";
import { z } from "zod";
import { askDocument, QUERY_SPEND_LIMIT } from "@/lib/assistant/ask-document";
import type { Step } from "@/lib/assistant/steps";
import { SKILL_NAMES } from "@/lib/assistant/task";
import { environmentFor } from "@/lib/server/endpoints/environment-for";
import { documentSkillsFolder } from "@/lib/server/home";
import { operation } from "@/lib/server/operation";
import { authorize, may } from "@/lib/server/permissions";
import { queryInput } from "./study-document";
import { subjectInput, withSubject } from "./with-subject";

/** Viewers spend nothing, so they get what there is without a model. */
export const askAboutDocument = operation({
  input: subjectInput.extend({
    query: queryInput,
    skill: z.enum(SKILL_NAMES).optional(),
    onStep: z.custom<(step: Step) => unknown>((value) => typeof value === "function").optional(),
    signal: z.instanceof(AbortSignal).optional(),
  }),
  needs: "view",
  async run({ projectId, document, ...query }, actor) {
    const maySpend = may(await authorize(actor, projectId, "view"), "label");
    const allowance = {
      projectId,
      account: `question:${randomUUID()}`,
      purpose: "questions",
      limit: QUERY_SPEND_LIMIT,
    };
    const { models } = await environmentFor({ ...allowance, signal: query.signal });
    const model = maySpend && models.list.length > 0 ? models.get() : undefined;
    const embedder = maySpend ? models.embedder : undefined;
    const skillsFolder = documentSkillsFolder();
    return withSubject({ projectId, document }, (subject) =>
      askDocument({ ...subject, ...query, skillsFolder, model, embedder }),
    );
  },
});
