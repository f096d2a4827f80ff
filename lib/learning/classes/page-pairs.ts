import { intersection, mapValues, median, sumBy } from "es-toolkit";
import { boxAround, heightOf, middleX, widthOf } from "@/lib/documents/geometry";
import type { Box, Page, Word } from "@/lib/documents/page";
import { lineText } from "@/lib/documents/page-text";
import type { SplitFeature } from "@/lib/learning/registry/registry";
import { pageNumberOf } from "./page-numbers";

const EDGE_LINES = 8;
const references = (lines: Word[][]) =>
  lines.flat().flatMap(({ text }) => (/\d{5}/.test(text) && !/[.,]\d\d$/.test(text) ? [text] : []));

/** To the second, as fax machines, printers and post rooms stamp them on each page of one job. */
const timeStamps = (lines: Word[][]) => lines.flatMap((line) => lineText(line).match(/\d?\d:\d\d:\d\d/g) ?? []);

/** Several words in capitals, set in the middle of the text's width. */
function isCentredHeading(line: Word[], text: Box): boolean {
  const [box, letters] = [boxAround(line), lineText(line).replace(/\P{L}/gu, "")];
  const isCapitals = line.length >= 2 && letters.length >= 12 && /^\p{Lu}+$/u.test(letters);
  return isCapitals && box.x0 - text.x0 > 0.03 && Math.abs(middleX(box) - middleX(text)) < 0.03;
}

function lookAt(page: Page) {
  const words = page.lines.flat();
  const sentences = page.lines.filter((line) => line.length >= 3);
  const type = median(words.map(heightOf));
  const text = boxAround(words);
  const top = page.lines.slice(0, EDGE_LINES);
  return {
    page,
    isBlank: words.length === 0,
    printed: pageNumberOf(page),
    text,
    type: type * page.height,
    hasTitle: top.some((line) => line.some((word) => /\p{L}{4}/u.test(word.text) && heightOf(word) > 1.35 * type)),
    hasCentredHeading: page.lines.slice(0, 6).some((line) => isCentredHeading(line, text)),
    opensWithClause:
      /^(\(?[a-z\d]{1,2}\)|\d{1,2}\.[\d.]*)$/.test(page.lines[0]?.[0].text ?? "") && page.lines[0].length >= 6,
    first: page.lines[0] ?? [],
    last: sentences.at(-1) ?? [],
    heading: references(top),
    stamps: timeStamps([...page.lines.slice(0, 3), ...page.lines.slice(-3)]),
    opening: page.lines.slice(0, 3),
    closing: sentences.slice(-6),
  };
}
type Look = ReturnType<typeof lookAt>;

const differ = (a: number, b: number, share: number) => Math.abs(a - b) > share * Math.max(a, b);

/** Whether two lines with figures have their words in the same columns, as the rows of one table do. */
function inSameColumns(a: Word[], b: Word[]): boolean {
  const hasFigures = (line: Word[]) =>
    line.filter(({ text }) => /\d/.test(text)).length >= Math.max(2, line.length / 3);
  const aligned = a.filter((word) =>
    b.some((other) => Math.min(Math.abs(word.x0 - other.x0), Math.abs(word.x1 - other.x1)) < 0.003),
  );
  return hasFigures(a) && hasFigures(b) && aligned.length >= Math.max(3, Math.min(a.length, b.length) / 2);
}

/** What any two neighbouring pages can say about whether a new document starts between them. */
const TESTS: Partial<Record<SplitFeature, (before: Look, after: Look, beyond?: Look) => boolean>> = {
  bias: () => true,
  numberedFirst: (_, b) => b.printed?.number === 1,
  numberedLater: (_, b) => (b.printed?.number ?? 0) > 1,
  numberFollows: (a, b) => !!a.printed && b.printed?.number === a.printed.number + 1,
  afterNumberedLast: (a) => !!a.printed && a.printed.number === a.printed.of,
  moreAnnounced: (a) => !!a.printed && a.printed.number < (a.printed.of ?? 0),
  paperChanges: (a, b) => differ(a.page.width, b.page.width, 0.025) || differ(a.page.height, b.page.height, 0.025),
  nextNumberedSecond: (_, b, c) => !b.printed && c?.printed?.number === 2,
  nextNumberedLater: (_, b, c) => !b.printed && (c?.printed?.number ?? 0) > 2,
  centredHeading: (_, b) => b.hasCentredHeading,
  opensWithClause: (_, b) => b.opensWithClause,
  blank: (_, b) => b.isBlank,
  title: (_, b) => b.hasTitle,
  startsMidSentence: (_, b) => b.first.length >= 6 && /^\p{Ll}{2}/u.test(b.first[0].text),
  afterMidSentence: (a) =>
    a.last.length >= 10 && widthOf(boxAround(a.last)) > 0.85 * widthOf(a.text) && /[\p{Ll},]$/u.test(lineText(a.last)),
  afterShortPage: (a) => !a.isBlank && a.text.y1 < 0.7,
  typeChanges: (a, b) => differ(a.type, b.type, 0.15),
  sameReference: (a, b) =>
    a.heading.length > 0 &&
    intersection(a.heading, b.heading).length === Math.min(a.heading.length, b.heading.length) &&
    b.heading.length > 0,
  sameTimeStamp: (a, b) => intersection(a.stamps, b.stamps).length > 0,
  tableRunsOn: (a, b) => a.closing.some((row) => b.opening.some((next) => inSameColumns(row, next))),
};

/** A number for some of the splitter's features: their values at one page, or their weights. The rest are 0. */
export type SplitVector = Partial<Record<SplitFeature, number>>;

export const entriesOf = (vector: SplitVector) => Object.entries(vector) as [SplitFeature, number][];

/** For each page after the first, 1 for each feature that holds between it and the page before, else 0. */
export function pagePairFeatures(pages: Page[]): SplitVector[] {
  const looks = pages.map(lookAt);
  return looks
    .slice(1)
    .map((after, index) => mapValues(TESTS, (holds) => Number(holds?.(looks[index], after, looks[index + 2]))));
}

export const chanceOfCut = (weights: SplitVector, features: SplitVector): number =>
  1 / (1 + Math.exp(-sumBy(entriesOf(features), ([name, value]) => value * (weights[name] ?? 0))));
