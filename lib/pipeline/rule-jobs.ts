import type { ReadSettings } from "@/lib/config/read-settings";
import { job } from "@/lib/job";
import type { JsonObject } from "@/lib/values/json";
import type { Part } from "./part";
import { type OnPart, type PageReader, withPages } from "./reading-jobs";
import { impliedBy, learnRule } from "./rules/learn-rule";
import { phrasesSaid } from "./rules/printed-values";

type OnFiles<Task> = Omit<Task, "examples"> & { read: ReadSettings; examples: (Part & { values: JsonObject })[] };

export const ruleJobs = (pagesOf: PageReader) => ({
  learnRule: job({ isLong: true, remember: 2000 }, async (input: OnFiles<Parameters<typeof learnRule>[0]>) =>
    learnRule({ ...input, examples: await withPages(pagesOf, input.examples, input.read) }),
  ),

  impliedByRule: job({ isLong: true, remember: 500 }, async (input: OnFiles<Parameters<typeof impliedBy>[0]>) =>
    impliedBy({ ...input, examples: await withPages(pagesOf, input.examples, input.read) }),
  ),

  phrasesSaid: async ({ part, read, phrases }: OnPart<{ phrases: string[] }>) =>
    phrasesSaid(await pagesOf(part, read), phrases),
});
