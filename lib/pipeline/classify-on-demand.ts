import { range, sumBy } from "es-toolkit";
import type { UsualPages } from "@/lib/config/read-settings";
import type { ClassifySettings } from "@/lib/config/section-settings";
import type { Page } from "@/lib/documents/page";
import type { OcrDepths } from "@/lib/documents/read-document";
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
import { isSettled, withOcrLeftOut, withOcrOfTopAlone } from "./reads-on-demand";

/** `byTop` knows the top of the first page alone, where most documents say what they are. */
export type Classifiers = LearnedClassifier & { byTop?: LearnedClassifier };

/** A share of the page's height. */
const TOP = 0.25;
/** A top with fewer words is a logo or a stamp. */
const FEWEST_WORDS = 8;
const FOLDS = 5;

const topOf = onceFor((page: Page): Page => ({ ...page, lines: page.lines.filter(([first]) => first.y1 < TOP) }));

const isSure = ({ name, evidence }: Classified) => name !== null && isSettled(evidence);

function sureClassByTop(byTop: LearnedClassifier, page: Page, settings: ClassifySettings): Classified | undefined {
  const top = topOf(page);
  const found = top.lines.flat().length >= FEWEST_WORDS ? applyClassifier(byTop, [top], settings) : undefined;
  return found && isSure(found) ? found : undefined;
}

/** Undefined unless, on examples that it has not seen, such a classifier is sometimes sure and is then always right. */
function learnByTop(training: ClassTraining): LearnedClassifier | undefined {
  const tops = training.examples
    .map(({ pages, name }) => ({ pages: pages.slice(0, 1).map(topOf), name }))
    .sort((a, b) => String(a.name).localeCompare(String(b.name)));
  if (tops.length < FOLDS) return undefined;
  const verdicts = range(FOLDS).flatMap((fold) => {
    const learned = learnClassifier({ ...training, examples: tops.filter((_, index) => index % FOLDS !== fold) });
    return tops.flatMap(({ pages: [page], name }, index) => {
      const found = index % FOLDS === fold && page && sureClassByTop(learned, page, training.settings);
      return found ? [found.name === name] : [];
    });
  });
  return verdicts.length > 0 && verdicts.every(Boolean) ? learnClassifier({ ...training, examples: tops }) : undefined;
}

/** Learns the classes, and how little of a document is enough to tell them by. */
export function learnClassifiers(training: ClassTraining): { learned: Classifiers; usualPages: UsualPages } {
  const learned = learnClassifier(training);
  const firstPageMisleads = training.examples.some(({ pages, name }) => {
    const first = applyClassifier(learned, pages.slice(0, 1), training.settings);
    return isSure(first) && first.name !== name;
  });
  if (firstPageMisleads) return { learned, usualPages: "any" };
  return { learned: { ...learned, byTop: learnByTop(training) }, usualPages: { first: 1, last: 0 } };
}

/** OCR reads the top of the first page, and then one page after another, only for as long as the class is in doubt. */
export async function classifyOnDemand(
  read: (ocrOnly: OcrDepths) => Promise<Page[]>,
  { learned, usualPages, settings }: { learned: Classifiers; usualPages: UsualPages; settings: ClassifySettings },
): Promise<Classified & { milliseconds: number }> {
  const [first] = await read({});
  if (learned.byTop && first?.awaitsOcr === "unread") {
    const [page] = await read({ [first.number]: TOP });
    const found = sureClassByTop(learned.byTop, page, settings);
    if (found) return { ...found, evidence: withOcrOfTopAlone(found.evidence), milliseconds: page.milliseconds };
  }
  for (let ocrOnly: OcrDepths = {}; ; ) {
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
