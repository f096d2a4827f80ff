import type { LearnerSettings } from "@/lib/config/learner-settings";
import type { ReadSettings } from "@/lib/config/read-settings";
import { job } from "@/lib/job";
import { explainField } from "@/lib/learning/fields/explain-field";
import type { Found } from "@/lib/learning/found";
import { guessByName } from "@/lib/learning/guess-by-name";
import { adjustLearned, applyLearned, describeLearned, learnTarget } from "@/lib/learning/learn-target";
import { lookUp } from "@/lib/learning/look-up";
import { continueTable } from "@/lib/learning/tables/continue-table";
import type { ListField } from "@/lib/schema/schema";
import type { Target } from "@/lib/schema/targets";
import type { Json, Scalar } from "@/lib/values/json";
import { finish } from "./finish/finish";
import type { LearnedFile, LearnedResult } from "./learned-file";
import { targetFile } from "./learned-formats";
import type { Part } from "./part";
import { timed } from "./prediction";
import { fingerprintOfPages, type OnPart, outlineOf, type PageReader, withPages } from "./reading-jobs";
import { chooseTogether } from "./relations/choose-together";
import { describeRelations, learnRelations, relationsFile } from "./relations/learn-relations";
import { learnUsualPlaces } from "./usual-places";

/** With nothing learned, the target is looked for by its name. */
type TargetJob = { target: Target; learned?: LearnedFile };

export type TimedFound = Found & { milliseconds: number };

type Training = { target: Target; settings: LearnerSettings; read: ReadSettings; examples: (Part & { value: Json })[] };

export const extractJobs = (pagesOf: PageReader) => ({
  learnTarget: job({ isLong: true, remember: 1000 }, async (input: Training): Promise<LearnedResult> => {
    const examples = await withPages(pagesOf, input.examples, input.read);
    const learned = learnTarget({ ...input, examples });
    const places = learnUsualPlaces(input.target, examples);
    return { file: targetFile.write(learned), summary: describeLearned(learned), ...places };
  }),

  adjustLearned: job(
    { remember: 1000 },
    async ({ file, settings }: { file: LearnedFile; settings: LearnerSettings }) => {
      const learned = adjustLearned(targetFile.read(file), settings);
      return { file: targetFile.write(learned), summary: describeLearned(learned) };
    },
  ),

  /** `final` is for a document that will not be read again: its pages are not kept, and its fingerprint comes along. */
  async findTargets({ part, read, targets, final }: OnPart<{ targets: TargetJob[]; final?: boolean }>) {
    const pages = await pagesOf(part, read, final);
    const found = targets.map(
      ({ target, learned }): TimedFound =>
        timed(() => (learned ? applyLearned(targetFile.read(learned), pages) : guessByName({ target, pages }))),
    );
    return { outline: outlineOf(pages), found, ...(final && { fingerprint: fingerprintOfPages(pages) }) };
  },

  /** Undefined for a table or a choice. */
  async explainField({ part, read, learned, labels }: OnPart<{ learned: LearnedFile; labels: Scalar[] }>) {
    const target = targetFile.read(learned);
    return target.kind === "field" ? explainField(target.model, await pagesOf(part, read), labels) : undefined;
  },

  learnRelations: job({ isLong: true, remember: 100 }, async (groups: Parameters<typeof learnRelations>[0]) => {
    const learned = learnRelations(groups);
    return { file: relationsFile.write(learned), summary: describeRelations(learned) };
  }),

  chooseTogether: job({ remember: 2000 }, async (input: Parameters<typeof chooseTogether>[0]) => chooseTogether(input)),

  finish: async (input: Parameters<typeof finish>[0]) => finish(input),

  continueTable: async ({ part, read, ...table }: OnPart<{ field: ListField; rows: Json[] }>) =>
    continueTable({ ...table, pages: await pagesOf(part, read) }),

  lookUp: job({ remember: 2000 }, async ({ part, read, values }: OnPart<{ values: Scalar[] }>) => {
    const pages = await pagesOf(part, read);
    return values.map((value) => lookUp(pages, value));
  }),
});
