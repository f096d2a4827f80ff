import { range, sumBy } from "es-toolkit";
import type { UsualPages } from "@/lib/config/read-settings";
import type { ClassifySettings } from "@/lib/config/section-settings";
import { headingsOf, type OcrExtents } from "@/lib/documents/ocr-extent";
import type { Page } from "@/lib/documents/page";
import {
  applyClassifier,
  type Classified,
  type ClassTraining,
  type LearnedClassifier,
  learnClassifier,
} from "@/lib/learning/classes/classifier";
import { MOST_PAGES } from "@/lib/learning/classes/terms";
import { onceFor } from "@/lib/learning/once-for";
import { timed } from "./prediction";
import { isSettled, withOcrLeftOut, withOcrOfHeadingsAlone } from "./reads-on-demand";

/** `byHeadings` knows only the headings of the first page, where most documents say what they are. */
export type Classifiers = LearnedClassifier & { byHeadings?: LearnedClassifier };

/** Fewer words are a logo or a stamp. */
const FEWEST_WORDS = 6;
const FOLDS = 5;

const headingsOnce = onceFor(headingsOf);

const isSure = ({ name, evidence }: Classified) => name !== null && isSettled(evidence);

function sureClassByHeadings(
  byHeadings: LearnedClassifier,
  page: Page,
  settings: ClassifySettings,
): Classified | undefined {
  const headings = headingsOnce(page);
  const found =
    headings.lines.flat().length >= FEWEST_WORDS ? applyClassifier(byHeadings, [headings], settings) : undefined;
  return found && isSure(found) ? found : undefined;
}

/** Undefined unless, on examples that it has not seen, such a classifier is sometimes sure and is then always right. */
function learnByHeadings(training: ClassTraining): LearnedClassifier | undefined {
  const examples = training.examples
    .map(({ pages, name }) => ({ pages: pages.slice(0, 1).map(headingsOnce), name }))
    .sort((a, b) => String(a.name).localeCompare(String(b.name)));
  if (examples.length < FOLDS) return undefined;
  const verdicts = range(FOLDS).flatMap((fold) => {
    const learned = learnClassifier({ ...training, examples: examples.filter((_, index) => index % FOLDS !== fold) });
    return examples.flatMap(({ pages: [page], name }, index) => {
      const found = index % FOLDS === fold && page && sureClassByHeadings(learned, page, training.settings);
      return found ? [found.name === name] : [];
    });
  });
  return verdicts.length > 0 && verdicts.every(Boolean) ? learnClassifier({ ...training, examples }) : undefined;
}

/** Learns the classes, and how little of a document is enough to tell them by. */
export function learnClassifiers(training: ClassTraining): { learned: Classifiers; usualPages: UsualPages } {
  const learned = learnClassifier(training);
  const firstPageMisleads = training.examples.some(({ pages, name }) => {
    const first = applyClassifier(learned, pages.slice(0, 1), training.settings);
    return isSure(first) && first.name !== name;
  });
  if (firstPageMisleads) return { learned, usualPages: "any" };
  return { learned: { ...learned, byHeadings: learnByHeadings(training) }, usualPages: { first: 1, last: 0 } };
}

/** OCR reads the headings of the first page, and then one page after another, only for as long as the class is in doubt. */
export async function classifyOnDemand(
  read: (ocrOnly: OcrExtents) => Promise<Page[]>,
  { learned, usualPages, settings }: { learned: Classifiers; usualPages: UsualPages; settings: ClassifySettings },
): Promise<Classified & { milliseconds: number }> {
  const [first] = await read({});
  if (learned.byHeadings && first?.awaitsOcr === "unread") {
    const [page] = await read({ [first.number]: "headings" });
    const found = sureClassByHeadings(learned.byHeadings, page, settings);
    if (found) return { ...found, evidence: withOcrOfHeadingsAlone(found.evidence), milliseconds: page.milliseconds };
  }
  for (let ocrOnly: OcrExtents = {}; ; ) {
    const pages = await read(ocrOnly);
    const found = timed(() => applyClassifier(learned, pages, settings));
    const telling = pages.filter((page) => page.lines.length > 0 || page.awaitsOcr).slice(0, MOST_PAGES);
    const needed = usualPages === "any" ? telling : telling.slice(0, 1);
    const awaiting = telling.filter(({ awaitsOcr }) => awaitsOcr);
    if (awaiting.length === 0 || (isSure(found) && needed.every(({ awaitsOcr }) => awaitsOcr !== "unread"))) {
      const reading = sumBy(pages, (page) => (page.number in ocrOnly ? page.milliseconds : 0));
      const evidence = withOcrLeftOut(found.evidence, awaiting);
      return { ...found, evidence, milliseconds: found.milliseconds + reading };
    }
    ocrOnly = { ...ocrOnly, [awaiting[0].number]: 1 };
  }
}
