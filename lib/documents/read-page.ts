import { difference, omit, once } from "es-toolkit";
import type { ReadSettings } from "@/lib/config/read-settings";
import { hashValue } from "@/lib/hash";
import { arrangePage } from "./arrange-page";
import { isContradicted } from "./garbled-text";
import { heightOf, overlapX, overlapY } from "./geometry";
import { hostedReading } from "./hosted-reading";
import { recognizePage, type Scope } from "./ocr/recognize-page";
import { refinedLines } from "./ocr/refine";
import { isInstalled } from "./ocr/tesseract";
import { canReplaceTop, type OcrExtent } from "./ocr-extent";
import { ocrNeeded } from "./ocr-needed";
import type { OpenPage, RawPage } from "./open-page";
import { type Page, UNREAD, type Word } from "./page";
import type { Cache } from "./read-cache";
import { withoutLetterStrokes } from "./rules";
import { drawScan, withoutInklessWords } from "./scan-ink";
import { scannedRules } from "./scanned-rules";
import { SCRIPTS } from "./scripts";
import { findTickBoxes } from "./tick-boxes";
import { garbledNotice } from "./unread";

/** The same for settings that read each page alike. */
export const keyOf = (settings: Partial<ReadSettings>): string => hashValue(omit(settings, ["everyPage"])).slice(0, 16);

export const extentKey = (extent: OcrExtent = 1): string => (extent === 1 ? "" : `-only-${extent}`);

/** Kept apart from the pages, so that settings that differ elsewhere share it and a long scan can be resumed. */
function recognizeOnce(
  page: OpenPage,
  number: number,
  { ocr, zoom, language }: ReadSettings,
  cache: Cache,
  scope: Scope = {},
) {
  if (ocr === "textract") return hostedReading(number, cache);
  const part = `${scope.typed ? "-rest" : ""}${extentKey(scope.extent)}`;
  return cache(`ocr-${number}-${keyOf({ ocr, zoom, language })}${part}`, async () => {
    const start = performance.now();
    const reading = await recognizePage(page, { ocr, zoom, language }, scope);
    return { ...reading, milliseconds: performance.now() - start };
  });
}

/** A text layer with the words that OCR found where it has none. */
function completed(layer: RawPage, recognized: RawPage): RawPage {
  const isNew = (word: Word) =>
    !layer.words.some((known) => overlapX(word, known) > 0 && overlapY(word, known) > 0.4 * heightOf(word));
  const added = recognized.words.filter(isNew);
  if (added.length === 0) return layer;
  return { ...(added.length > layer.words.length ? recognized : layer), words: [...layer.words, ...added] };
}

/** A language that is installed for the script which a reading left unread: the config's own, if it is one. */
export function languageFor({ unread }: Pick<RawPage, "unread">, { language }: ReadSettings): string | undefined {
  const installed = unread ? SCRIPTS[unread].filter(isInstalled) : [];
  return installed.includes(language) ? language : installed[0];
}

const SURE = 0.9;

/** Has Tesseract read whatever is in a script that PaddleOCR cannot. */
async function recognizeAll(page: OpenPage, number: number, settings: ReadSettings, cache: Cache, scope: Scope) {
  const first = await recognizeOnce(page, number, settings, cache, scope);
  const language = languageFor(first, settings);
  if (!language) return first;
  const second = await recognizeOnce(page, number, { ...settings, ocr: "tesseract", language }, cache);
  const marks = first.words.filter(({ text }) => text === UNREAD);
  const isOnMarkedRow = (word: Word) => marks.some((mark) => overlapY(word, mark) > 0.4 * heightOf(word));
  // Each engine makes nonsense of the other's script, so a place goes to the first of these that has a word there.
  const { words } = [
    first.words.filter(({ confidence }) => confidence > SURE),
    second.words.filter((word) => word.confidence > SURE || isOnMarkedRow(word)),
    first.words.filter((word) => !isOnMarkedRow(word)),
  ]
    .map((words): RawPage => ({ ...first, words }))
    .reduce(completed);
  return { ...second, words, milliseconds: first.milliseconds + second.milliseconds };
}

function betterOf(layer: RawPage, recognized: RawPage, fillsGaps: boolean): RawPage {
  if (recognized.words.length === 0) return layer;
  // A scanner's own text, however poor, is better than marks for a script that cannot be read.
  if (recognized.unread && layer.scanned && layer.words.length > recognized.words.length / 2) return layer;
  if (!fillsGaps) return recognized;
  const wrong = layer.garbled && isContradicted(layer.garbled, recognized.words) ? layer.garbled : [];
  return completed(wrong.length > 0 ? { ...layer, words: difference(layer.words, wrong) } : layer, recognized);
}

/** Where OCR keeps what it finds, and how much of the page it is to read. */
type Ocr = { cache: Cache; extent: OcrExtent };

/** Without `ocr`, or with less than the whole extent, a page that needs OCR is marked `awaitsOcr`. */
export async function readPage(page: OpenPage, number: number, settings: ReadSettings, ocr?: Ocr): Promise<Page> {
  const start = performance.now();
  const layer = page.textLayer();
  const milliseconds = performance.now() - start;
  const scan = once(() => drawScan(page));
  const needed = await ocrNeeded(page, layer, settings, scan);
  const isPutOff = needed !== "none" && ocr?.extent !== 1;
  if (isPutOff && !ocr && needed !== "again") {
    const { width, height } = page;
    return { number, width, height, turn: 0, lines: [], readBy: "nothing", awaitsOcr: "unread", milliseconds: 0 };
  }
  const typed = needed === "rest" ? difference(layer.words, layer.garbled ?? []) : undefined;
  const recognized =
    needed !== "none" && ocr
      ? await recognizeAll(page, number, settings, ocr.cache, { typed, extent: ocr.extent })
      : undefined;
  const depth = isPutOff && typeof ocr?.extent === "number" ? ocr.extent : 0;
  if (depth > 0 && ocr && recognized && !canReplaceTop(layer, recognized))
    return readPage(page, number, settings, { ...ocr, extent: 1 });
  // That the top of a page is blank is no reason to fall back on a text layer that is not to be trusted.
  const standsAlone = isPutOff && needed === "all";
  const reading = !recognized ? layer : standsAlone ? recognized : betterOf(layer, recognized, needed === "rest");
  const inkedLayer = async () => (layer.scanned ? withoutInklessWords(layer, page, await scan()) : layer);
  let seen = reading;
  if (reading === layer) seen = await inkedLayer();
  else if (isPutOff && needed === "again") {
    const { words } = await inkedLayer();
    seen = completed(reading, { ...layer, words: words.filter(({ y1 }) => y1 > depth * page.height) });
  }
  const read: Page = {
    number,
    ...arrangePage(page, { ...seen, rules: layer.rules }),
    readBy: seen.words.length === 0 ? "nothing" : reading === layer ? "text-layer" : "ocr",
    milliseconds: milliseconds + (recognized?.milliseconds ?? 0),
  };
  const finishing = performance.now();
  if (isPutOff) read.awaitsOcr = needed === "again" ? "rough" : "unread";
  if (depth > 0) read.ocrDepth = depth;
  if (reading.scanned) read.scanned = true;
  if (layer.watermarks?.length) read.watermarks = layer.watermarks;
  const leftOut = page.leftOut?.() ?? [];
  if (needed === "none" && layer.garbled?.length) leftOut.push(garbledNotice(number));
  if (leftOut.length > 0) read.leftOut = leftOut;
  if (recognized?.unread && reading.words.some(({ text }) => text === UNREAD)) read.unread = recognized.unread;
  if (read.readBy === "ocr" && settings.refine.length > 0) read.lines = await refinedLines(page, read, settings);
  if (read.readBy === "ocr") read.rules &&= withoutLetterStrokes(read.rules, read.lines.flat());
  if (read.scanned && read.lines.length > 0 && ocr?.extent !== "headings")
    read.rules = [...(read.rules ?? []), ...(await scannedRules(page, read, scan))];
  if (settings.tickBoxes && !isPutOff) read.marks = await findTickBoxes(page, read);
  return { ...read, milliseconds: Math.ceil(read.milliseconds + performance.now() - finishing) };
}
