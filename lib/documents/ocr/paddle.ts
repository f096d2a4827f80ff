import { meanBy, memoize, partition, sumBy } from "es-toolkit";
import { limitsOf } from "@/lib/documents/ocr-extent";
import { UNREAD, type Word } from "@/lib/documents/page";
import { greyOf, type Raster, rotated } from "@/lib/documents/raster";
import type { Script } from "@/lib/documents/scripts";
import { cutStrip } from "./cut-strip";
import type { Engine } from "./engine";
import { withExtraLetters } from "./extra-letters";
import { findStrips, isLevel, type Strip } from "./find-strips";
import { measureInk } from "./ink";
import { keepToScript } from "./keep-to-script";
import { type Cutting, loadPaddleModels, type PaddleModels } from "./paddle-models";
import { type Letter, readLetters } from "./read-letters";
import { type Step, stepReader } from "./read-steps";
import { spaceOdds } from "./spaces";
import { spell } from "./spell";
import { withTraditionalMarked } from "./traditional-chinese";
import { unreadScriptOf, withUnreadMarked } from "./unread-script";

type Line = { strip: Strip; cutting: Cutting; steps: Step[]; letters: Letter[]; sureness: number };

function lineOf(strip: Strip, cutting: Cutting, steps: Step[]): Line {
  const letters = readLetters(steps, cutting.width);
  return { strip, cutting, steps, letters, sureness: meanBy(letters, (letter) => letter.chance) || 0 };
}

const NOISE = 0.5;

type StripReader = (strip: Strip) => Promise<Line>;

/** Reads each strip of a picture once, though finding which way is up has read some already. */
function stripReader(models: PaddleModels, raster: Raster): StripReader {
  const [grey, readSteps] = [greyOf(raster), stepReader(models)];
  return memoize(async (strip: Strip) => {
    const cutting = cutStrip(grey, strip);
    return lineOf(strip, cutting, await readSteps(cutting));
  });
}

function wordsOf({ strip, cutting, letters }: Line): Word[] {
  const ink = measureInk(cutting, letters);
  const [cos, sin] = [Math.cos(strip.heading), Math.sin(strip.heading)];
  return spell(letters, spaceOdds(letters, ink)).map(({ text, start, end, confidence, doubts }) => {
    const [from, to] = [ink.extents[start].start / cutting.width, ink.extents[end - 1].end / cutting.width];
    const along = ((from + to) / 2 - 0.5) * strip.length;
    const [x, y] = [strip.x + along * cos, strip.y + along * sin];
    const sides = [((to - from) * strip.length) / 2, strip.thickness * 0.38];
    const [halfX, halfY] = Math.abs(cos) > Math.abs(sin) ? sides : sides.reverse();
    const box = { x0: x - halfX, y0: y - halfY, x1: x + halfX, y1: y + halfY };
    if (text.includes(UNREAD)) return { text: UNREAD, ...box, confidence: 0 };
    return { text, ...box, confidence: Math.round(confidence * 100) / 100, ...(doubts.length > 0 && { doubts }) };
  });
}

const reversed = (strip: Strip): Strip => ({ ...strip, heading: strip.heading + Math.PI });

const SAMPLES = 5;
/** What a line counts for as a sample if it would be read for nothing else. */
const UNWANTED = 0.05;

/**
 * The quarter turn clockwise that stands a picture upright: the one at which its longest lines read best. Lines
 * that are likely to be wanted anyway are tried first.
 */
async function turnOf(read: StripReader, strips: Strip[], isWanted: (strip: Strip) => boolean): Promise<number> {
  const [level, standing] = partition(strips, (strip) => isLevel(strip.heading));
  const lengthOf = (some: Strip[]) => sumBy(some, (strip) => strip.length);
  const isSideways = lengthOf(standing) > lengthOf(level);
  const worth = (strip: Strip) => (strip.length / strip.thickness) * (isWanted(strip) ? 1 : UNWANTED);
  const samples = (isSideways ? standing : level)
    .toSorted((a, b) => worth(b) - worth(a))
    .slice(0, SAMPLES)
    .map((strip) => (isSideways && strip.heading > 0 ? reversed(strip) : strip));
  const legible = async (some: Strip[]) => {
    const lines: Line[] = [];
    for (const strip of some) lines.push(await read(strip));
    const letters = lines.flatMap((line) => line.letters);
    const inOtherScript = unreadScriptOf(lines.map((line) => line.steps))?.share ?? 0;
    return Math.max(inOtherScript, letters.filter((letter) => letter.chance > 0.9).length / (letters.length + 2));
  };
  const asFound = await legible(samples);
  const isReversed = asFound < 0.75 && (await legible(samples.map(reversed))) > asFound + 0.1;
  return (isSideways ? 90 : 0) + (isReversed ? 180 : 0);
}

/** A page's lines with the letters that the recognizer lacks, and with marks for a script that it cannot read. */
function markedSteps(seen: Step[][]): { steps: Step[][]; unread?: Script } {
  const [steps, unread] = [withExtraLetters(seen), unreadScriptOf(seen)?.script];
  if (unread) return { steps: steps.map((line) => withUnreadMarked(line, unread)), unread };
  const traditional = withTraditionalMarked(steps);
  return traditional ? { steps: traditional, unread: "Traditional Chinese" } : { steps };
}

async function readStrips(read: StripReader, strips: Strip[]) {
  const seen: Line[] = [];
  for (const strip of strips) {
    const readings = [await read(strip)];
    if (!isLevel(strip.heading)) readings.push(await read(reversed(strip)));
    seen.push(readings.reduce((best, other) => (other.sureness > best.sureness ? other : best)));
  }
  const { steps, unread } = markedSteps(seen.map((line) => line.steps));
  const lines = steps
    .map((own, index) => lineOf(seen[index].strip, seen[index].cutting, own))
    .filter((line) => line.sureness > NOISE);
  keepToScript(lines.flatMap((line) => line.letters));
  return { words: lines.flatMap(wordsOf), unread };
}

export const readWithPaddle: Engine = async (raster, { zoom, orient, strips: found, extent = 1 }) => {
  const { depth, longest } = limitsOf(extent);
  const models = await loadPaddleModels();
  const read = stripReader(models, raster);
  const strips = found ?? (await findStrips(raster, zoom, depth));
  const isWantedIn = (picture: Raster) => (strip: Strip) =>
    strip.y <= depth * picture.height && strip.length <= longest * strip.thickness;
  const turn = orient ? await turnOf(read, strips, isWantedIn(raster)) : 0;
  const upright = await rotated(raster, turn);
  const wanted = (turn === 0 ? strips : await findStrips(upright, zoom, depth)).filter(isWantedIn(upright));
  return { ...(await readStrips(turn === 0 ? read : stripReader(models, upright), wanted)), turn };
};
