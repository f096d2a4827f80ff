import { sumBy } from "es-toolkit";
import type { ReadSettings, UsualPages } from "@/lib/config/read-settings";
import type { ClassifySettings } from "@/lib/config/section-settings";
import type { DocumentFile, Page } from "@/lib/documents/page";
import { job } from "@/lib/job";
import {
  applyClassifier,
  classifyByName,
  describeClassifier,
  learnClassifier,
} from "@/lib/learning/classes/classifier";
import { describeSplitter, findCuts, learnSplitter } from "@/lib/learning/classes/splitter";
import { MOST_PAGES } from "@/lib/learning/classes/terms";
import type { DocumentClass, Section } from "@/lib/schema/schema";
import type { LearnedFile } from "./learned-file";
import { classifierFile, splitterFile } from "./learned-formats";
import type { Part } from "./part";
import { timed } from "./prediction";
import { type OnPart, type PageReader, withPages } from "./reading-jobs";
import { isSettled, withOcrLeftOut } from "./reads-on-demand";

type Classes = { classes: DocumentClass[]; settings: ClassifySettings };
type Classifying = Classes & { learned?: LearnedFile; usualPages?: UsualPages };
type Training<Label> = { read: ReadSettings; examples: (Part & Label)[] };

export const sectionJobs = (pagesOf: PageReader) => ({
  learnClassifier: job({ isLong: true, remember: 100 }, async (input: Classes & Training<{ name: string | null }>) => {
    const examples = await withPages(pagesOf, input.examples, input.read);
    const learned = learnClassifier({ ...input, examples });
    const firstPageMisleads = examples.some(({ pages, name }) => {
      const first = applyClassifier(learned, pages.slice(0, 1), input.settings);
      return first.name !== null && first.name !== name && isSettled(first.evidence);
    });
    const usualPages: UsualPages = firstPageMisleads ? "any" : { first: 1, last: 0 };
    return { file: classifierFile.write(learned), summary: describeClassifier(learned), usualPages };
  }),

  /** With `usualPages`, OCR reads one page after another only for as long as the class is in doubt. */
  classify: job({ remember: 50_000 }, async (input: OnPart<Classifying>) => {
    const { part, read, classes, settings, learned, usualPages } = input;
    const classOf = (pages: Page[]) =>
      learned
        ? applyClassifier(classifierFile.read(learned), pages, settings)
        : classifyByName(classes, pages, settings);
    for (const ocrOnly: number[] = []; ; ) {
      const pages = await pagesOf({ ...part, ocrOnly: usualPages && ocrOnly }, read);
      const found = timed(() => classOf(pages));
      const telling = pages.filter((page) => page.lines.length > 0 || page.awaitsOcr).slice(0, MOST_PAGES);
      const seenEnough = (usualPages === "any" ? telling : telling.slice(0, 1)).every(
        ({ awaitsOcr }) => awaitsOcr !== "unread",
      );
      const awaiting = telling.filter(({ awaitsOcr }) => awaitsOcr);
      if (awaiting.length === 0 || (seenEnough && found.name !== null && isSettled(found.evidence))) {
        const reading = sumBy(ocrOnly, (number) => pages[number - 1].milliseconds);
        const evidence = withOcrLeftOut(found.evidence, awaiting);
        return { ...found, evidence, milliseconds: found.milliseconds + reading };
      }
      ocrOnly.push(awaiting[0].number);
    }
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
