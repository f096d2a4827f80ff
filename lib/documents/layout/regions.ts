import { maxBy, meanBy, partition } from "es-toolkit";
import { boxAround, heightOf, middleY, overlapX, scaleBox, toFractions, widthOf } from "@/lib/documents/geometry";
import type { Box, Page, Word } from "@/lib/documents/page";
import type { Region, RegionType } from "@/lib/documents/region";
import { blocksOf } from "./blocks";
import { sizeOf } from "./gutters";
import { paragraphsOf, paragraphText } from "./paragraphs";
import { lengthOf, type Phrase, phraseRows } from "./phrase";
import { filtered } from "./ruled-grids";
import { ruledTables } from "./ruled-tables";
import { isChart, tableCells } from "./table-cells";

const MARGIN = 0.09;
const CAPTION = /^(?:fig(?:ure|\.)?|table|chart|exhibit|图|表) ?\d+(?:[.-]\d+)*(?![\d.-]* \p{Ll})/iu;
const NUMBERED_HEADING = /^\d{1,2}(?:\.\d{1,2}){1,3}\.? \p{Lu}/u;

function typeOf(lines: Phrase[], text: string, bodySize: number): RegionType {
  if (CAPTION.test(text)) return "caption";
  if (/[=≤≥≈∑∫]/.test(text) && !/\p{L}{5}/u.test(text)) return "formula";
  const isShort = lines.length <= 2 && lengthOf(text) < 120 && /\p{L}{2}/u.test(text) && !/[.,;，。]$/.test(text);
  return isShort && (lines[0].size > 1.25 * bodySize || NUMBERED_HEADING.test(text)) ? "heading" : "text";
}

/** The first or last row, when it stands apart at the edge of the page. */
function isInMargin(rows: Phrase[][], index: number, page: Page): boolean {
  if (rows.length < 3 || (index > 0 && index < rows.length - 1)) return false;
  const [box, next] = [rows[index], rows[index === 0 ? 1 : index - 1]].map(boxAround);
  const isApart = Math.max(next.y0 - box.y1, box.y0 - next.y1) > 0.6 * sizeOf([rows[index]]);
  const isAtEdge = box.y1 < MARGIN * page.height || box.y0 > (1 - MARGIN) * page.height;
  return isApart && isAtEdge && sizeOf([rows[index]]) < 1.3 * sizeOf(rows);
}

/** A line that runs up or down the side of the page, outside all else. */
function sidewaysNote(phrases: Phrase[], page: Page): Phrase[] {
  const isAtSide = (phrase: Phrase) => phrase.x1 < MARGIN * page.width || phrase.x0 > (1 - MARGIN) * page.width;
  const standing = phrases.filter(
    (phrase) => isAtSide(phrase) && phrase.text.length > 3 && heightOf(phrase) > 2 * widthOf(phrase),
  );
  return phrases.filter(
    (phrase) => isAtSide(phrase) && standing.some((other) => overlapX(phrase, other) > 0.8 * widthOf(phrase)),
  );
}

const confidenceOf = (words: Word[]) => Math.round(100 * meanBy(words, (word) => word.confidence)) / 100;

function tableRegion(cells: string[][], words: Word[], box: Box): Region {
  const [chart, confidence] = [isChart(cells), confidenceOf(words)];
  if (chart) return { type: "figure", box, confidence, text: cells.flat().filter(Boolean).join(" ") };
  return { type: "table", box, confidence, text: cells.map((row) => row.join(" | ")).join("\n"), cells };
}

function unruledRegions(page: Page, lines: Word[][], rules: Box[]): Region[] {
  const all = phraseRows(lines, rules);
  const sideways = sidewaysNote(all.flat(), page);
  const rows = all.map((row) => row.filter((phrase) => !sideways.includes(phrase))).filter((row) => row.length > 0);
  const bodySize = sizeOf(rows);
  const region = (type: RegionType, phrases: Phrase[], text: string): Region => ({
    type,
    box: toFractions(boxAround(phrases), page),
    text,
    confidence: confidenceOf(phrases.flatMap((phrase) => phrase.words)),
  });
  const body = rows.filter((_, index) => !isInMargin(rows, index, page));
  const margins = rows
    .filter((row) => !body.includes(row))
    .flat()
    .map((phrase) => region("margin", [phrase], phrase.text));
  const [above, below] = partition(margins, ({ box }) => box.y0 < 0.5);
  const inBody = blocksOf(body, rules).flatMap(({ rows: lines, isTable }) => {
    if (isTable) {
      const words = lines.flat().flatMap((phrase) => phrase.words);
      return tableRegion(tableCells(lines, rules), words, toFractions(boxAround(words), page));
    }
    return paragraphsOf(lines).map((paragraph) => {
      const text = paragraphText(paragraph);
      return region(typeOf(paragraph, text, bodySize), paragraph, text);
    });
  });
  if (sideways.length > 0) below.push(region("margin", sideways, sideways.map((phrase) => phrase.text).join(" ")));
  return [...above, ...inBody, ...below];
}

/** Puts a region after the nearest one above it, which is often its title, or else before the first that lies under it. */
export function withRegion(regions: Region[], added: Region): Region[] {
  const inColumn = regions.filter(({ box }) => overlapX(box, added.box) > 0);
  const above = maxBy(
    inColumn.filter(({ box }) => middleY(box) < added.box.y0),
    ({ box }) => box.y1,
  );
  const at = above ? regions.indexOf(above) + 1 : regions.indexOf(inColumn[0]);
  return regions.toSpliced(at < 0 ? regions.length : at, 0, added);
}

/** A page's text as regions in reading order, with boxes on the upright page. */
export function regionsOf(page: Page): Region[] {
  const inPoints = <T extends Box>(box: T) => ({ ...box, ...scaleBox(box, page.width, page.height) });
  const [lines, rules] = [page.lines.map((line) => line.map(inPoints)), (page.rules ?? []).map(inPoints)];
  const ruled = ruledTables(lines, rules);
  const taken = new Set(ruled.flatMap(({ words }) => words));
  const rest = filtered(lines, (word) => !taken.has(word));
  return ruled
    .map(({ cells, words, box }) => tableRegion(cells, words, toFractions(box, page)))
    .reduce(withRegion, unruledRegions(page, rest, rules));
}
