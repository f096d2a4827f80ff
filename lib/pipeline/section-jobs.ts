import type { ReadSettings, UsualPages } from "@/lib/config/read-settings";
import type { ClassifySettings } from "@/lib/config/section-settings";
import type { DocumentFile } from "@/lib/documents/page";
import { job } from "@/lib/job";
import { applyClassifier, classifyByName, describeClassifier } from "@/lib/learning/classes/classifier";
import { describeSplitter, findCuts, learnSplitter } from "@/lib/learning/classes/splitter";
import type { DocumentClass, Section } from "@/lib/schema/schema";
import { classifyOnDemand, learnClassifiers } from "./classify-on-demand";
import type { LearnedFile } from "./learned-file";
import { classifierFile, splitterFile } from "./learned-formats";
import type { Part } from "./part";
import { timed } from "./prediction";
import { type OnPart, type PageReader, withPages } from "./reading-jobs";

type Classes = { classes: DocumentClass[]; settings: ClassifySettings };
type Classifying = Classes & { learned?: LearnedFile; usualPages?: UsualPages };
type Training<Label> = { read: ReadSettings; examples: (Part & Label)[] };

export const sectionJobs = (pagesOf: PageReader) => ({
  learnClassifier: job({ isLong: true, remember: 100 }, async (input: Classes & Training<{ name: string | null }>) => {
    const examples = await withPages(pagesOf, input.examples, input.read);
    const { learned, usualPages } = learnClassifiers({ ...input, examples });
    return { file: classifierFile.write(learned), summary: describeClassifier(learned), usualPages };
  }),

  /** Without `usualPages`, OCR reads every page that needs it. */
  classify: job({ remember: 50_000 }, async (input: OnPart<Classifying>) => {
    const { part, read, classes, settings, usualPages } = input;
    const learned = input.learned && classifierFile.read(input.learned);
    if (learned && usualPages)
      return classifyOnDemand((ocrOnly) => pagesOf({ ...part, ocrOnly }, read), { learned, usualPages, settings });
    const pages = await pagesOf(part, read);
    return timed(() =>
      learned ? applyClassifier(learned, pages, settings) : classifyByName(classes, pages, settings),
    );
  }),

  learnSplitter: job({ isLong: true, remember: 100 }, async ({ examples, read }: Training<{ sections: Section[] }>) => {
    const learned = learnSplitter(await withPages(pagesOf, examples, read));
    return { file: splitterFile.write(learned), summary: describeSplitter(learned) };
  }),

  findCuts: job(
    { remember: 10_000 },
    async (input: { file: DocumentFile; read: ReadSettings; learned?: LearnedFile }) => {
      const pages = await pagesOf(input, input.read);
      return timed(() => ({ cuts: findCuts(input.learned && splitterFile.read(input.learned), pages) }));
    },
  ),
});
