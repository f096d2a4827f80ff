import { readingFor } from "@/lib/config/extract-settings";
import { isComputed } from "@/lib/config/finish-settings";
import { fieldPatch } from "@/lib/config/patch";
import type { ReadSettings } from "@/lib/config/read-settings";
import type { Page } from "@/lib/documents/page";
import { pageText } from "@/lib/documents/page-text";
import { DOUBTFUL } from "@/lib/documents/region";
import { formatCount } from "@/lib/format";
import type { FoldedDocument } from "@/lib/optimizer/measure";
import { hasOcrLeftOut } from "@/lib/pipeline/reads-on-demand";
import { isAsked } from "@/lib/schema/questions";
import { belongsTo, targetsOf } from "@/lib/schema/targets";
import { readDate } from "@/lib/values/dates";
import { foldText } from "@/lib/values/text";
import type { Diagnosis, Hypothesis, Observation } from "./diagnosis";

type Remedy = {
  title: string;
  /** Whether it is still to be tried from these settings. */
  isOpen: (read: ReadSettings) => boolean;
  /** The pages that it would read differently. */
  changes: (page: Page) => boolean;
  because: string;
  read: Partial<ReadSettings>;
};

/** The cheapest first: each is tried before the next, which may then have nothing left to mend. */
const REMEDIES: Remedy[] = [
  {
    title: "Read the text in pictures too",
    isOpen: ({ reread }) => reread === "poor",
    changes: ({ readBy, scanned }) => readBy === "text-layer" && !scanned,
    because: "They may stand in a logo, a stamp or a pasted picture, which the text layer leaves out.",
    read: { reread: "pictures" },
  },
  {
    title: "Read scans again, not their own text layer",
    isOpen: ({ reread }) => reread === "poor" || reread === "pictures",
    changes: ({ readBy, scanned }) => readBy === "text-layer" && scanned === true,
    because: "These are scans, and the scanner's own reading of them may be wrong.",
    read: { reread: "scans" },
  },
  {
    title: "Let OCR look closer",
    isOpen: ({ ocr, zoom }) => ocr !== "textract" && zoom < 1.5,
    changes: ({ readBy }) => readBy === "ocr",
    because: "They were read by OCR, which may have missed fine print.",
    read: { zoom: 1.5 },
  },
  {
    title: "Read with Tesseract",
    isOpen: ({ ocr, language }) => ocr === "paddle" && language !== "eng",
    changes: ({ readBy }) => readBy === "ocr",
    because: "Tesseract knows the letters of the chosen language.",
    read: { ocr: "tesseract" },
  },
];

/** Reading more takes longer on every document to come, and moves values by chance in every field at once, so it must mend several and clearly. */
const EVIDENCE = 2;
const FEWEST_DOCUMENTS = 3;

/** Reading every document again is the slowest thing that a run does, so the first few must show that it helps. */
const MOST_PROBED = 6;
const MOST_IN_VAIN = 3;

/** `labels` are the document's that would be printed as they are labelled, and `absent` the wrong ones that were not read. */
type Misread = { document: FoldedDocument; pages: Page[]; labels: Observation[]; absent: Observation[] };

const foldedText = (pages: Page[]) => foldText(pages.map((page) => pageText(page, "plain")).join());
const isIn = (text: string, { expected }: Observation) => text.includes(foldText(String(expected)));

/** Whether another reading of a few of these documents has more of their labels in it. */
async function readsMore({ pagesOf }: Diagnosis, affected: Misread[], read: Partial<ReadSettings>): Promise<boolean> {
  let [probed, gained] = [0, 0];
  for (const { document, pages, labels } of affected.toSorted((a, b) => a.pages.length - b.pages.length)) {
    const texts = [pages, await pagesOf(document, read)].map(foldedText);
    const [before, after] = texts.map((text) => labels.filter((label) => isIn(text, label)).length);
    probed += Number(texts[0] !== texts[1]);
    gained += Math.sign(after - before);
    if (gained >= FEWEST_DOCUMENTS) return true;
    if (probed >= MOST_PROBED || probed - gained > MOST_IN_VAIN || (probed >= MOST_IN_VAIN && gained <= 0)) break;
  }
  return false;
}

/** A second reading changes doubtful phrases all over a page, so it is tried for one field at a time. */
function refinements(diagnosis: Diagnosis, documents: Misread[]): Hypothesis[] {
  const { config } = diagnosis;
  const read: Partial<ReadSettings> = { refine: ["crop", "zoom"] };
  const doubted = documents.filter(({ pages }) =>
    pages.some((page) => page.readBy === "ocr" && page.lines.flat().some(({ confidence }) => confidence < DOUBTFUL)),
  );
  return targetsOf(config.schema).flatMap(({ path }) => {
    const isOwn = ({ field }: Observation) => belongsTo(field, path);
    const affected = doubted
      .filter(({ absent }) => absent.some(isOwn))
      .map((each) => ({ ...each, labels: each.labels.filter(isOwn) }));
    if (affected.length < FEWEST_DOCUMENTS || readingFor(config, path).refine.length > 0) return [];
    return {
      key: `${path}: refine`,
      title: `Read doubtful phrases a second time for ${path}`,
      reason: `In ${formatCount(affected.length, "document")}, the label of ${path} is nowhere in what OCR read. It may do better on a phrase that is cut out and enlarged.`,
      patch: fieldPatch(path, read),
      promise: affected.length / 2,
      evidence: EVIDENCE,
      probe: () => readsMore(diagnosis, affected, read),
    };
  });
}

/** A config reads no more pages than it seems to need, which may be too few. */
function readEveryPage(errors: Observation[]): Hypothesis[] {
  const hasty = errors.filter(({ evidence }) => hasOcrLeftOut(evidence));
  if (new Set(hasty.map(({ document }) => document)).size < FEWEST_DOCUMENTS) return [];
  return [
    {
      key: "read every page",
      title: "Have OCR read every page",
      reason: `${hasty.length} wrong values were found without OCR of every page. The right ones may stand on the others.`,
      patch: { read: { everyPage: true } },
      promise: hasty.length / 2,
    },
  ];
}

/** No learner can find a value that was not read, so labels that are absent from the text call for other reading. */
export async function readHypotheses(diagnosis: Diagnosis): Promise<Hypothesis[]> {
  const { config, cells, errors, pagesOf } = diagnosis;
  if (config.read.ocr === "none") return [];
  // Dates, choices and answers are often labelled in other words than are printed.
  const unprinted = [
    "class",
    "sections",
    ...targetsOf(config.schema).flatMap((target) => (isAsked(config.schema, target) ? target.path : [])),
  ];
  const isTelling = ({ field, expected }: Observation) =>
    !unprinted.some((path) => belongsTo(field, path)) &&
    !isComputed(config.finish, field) &&
    expected &&
    expected !== true &&
    !readDate(String(expected));
  const telling = errors.filter(isTelling);
  const documents = await Promise.all(
    [...new Set(telling.map(({ document }) => document))].map(async (document): Promise<Misread> => {
      const pages = await pagesOf(document);
      const text = foldedText(pages);
      const labels = cells.filter((cell) => cell.document === document && isTelling(cell));
      return { document, pages, labels, absent: labels.filter((cell) => telling.includes(cell) && !isIn(text, cell)) };
    }),
  );
  const hypotheses: Hypothesis[] = [];
  for (const { title, isOpen, changes, because, read } of REMEDIES.toReversed()) {
    const affected = documents.filter(({ pages, absent }) => absent.length > 0 && pages.some(changes));
    if (!isOpen(config.read) || affected.length < FEWEST_DOCUMENTS) continue;
    const absent = affected.reduce((sum, document) => sum + document.absent.length, 0);
    hypotheses.unshift({
      key: `read ${JSON.stringify(read)}`,
      title,
      reason: `${formatCount(absent, "labelled value")} in ${formatCount(affected.length, "document")} are nowhere in the text that was read. ${because}`,
      patch: { read },
      promise: affected.length / 4 + (hypotheses[0]?.promise ?? 0),
      evidence: EVIDENCE,
      probe: () => readsMore(diagnosis, affected, read),
    });
  }
  return [...readEveryPage(errors), ...hypotheses, ...refinements(diagnosis, documents)];
}
