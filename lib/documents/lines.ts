import { difference } from "es-toolkit";
import { rarityOf } from "./english-words";
import { boxAround, heightOf, middleX, middleY, overlapX, overlapY, widthOf } from "./geometry";
import type { Box, Word } from "./page";
import { stoodUpright } from "./pdf-matrix";

/** Words that were written one after another on one line, with no wide gap. */
type Run = Box & { words: Word[]; middle: number; height: number };

const WIDEST_SPACE = 1.2;

function continues(last: Box, next: Box): boolean {
  const height = Math.min(heightOf(last), heightOf(next));
  const gap = next.x0 - last.x1;
  return gap > -0.3 * height && gap < WIDEST_SPACE * height && overlapY(last, next) > 0.6 * height;
}

function runsOf(words: Word[]): Run[] {
  const groups: Word[][] = [];
  words.forEach((word, index) => {
    if (index > 0 && continues(words[index - 1], word)) groups[groups.length - 1].push(word);
    else groups.push([word]);
  });
  return groups.map((group) => {
    let middle = 0;
    let height = 0;
    for (const word of group) {
      middle += middleY(word) / group.length;
      height += heightOf(word) / group.length;
    }
    const { x0, y0, x1, y1 } = boxAround(group);
    return { x0, y0, x1, y1, words: group, middle, height };
  });
}

/** How far a run is from lying on a row, in line heights. It is judged against its nearest neighbour there, so a row may bend. */
function distanceFromRow(run: Run, row: Run[]): number {
  let nearest = row[0];
  for (const other of row) {
    const height = Math.min(run.height, other.height);
    const offset = Math.abs(run.middle - other.middle);
    const isStacked = overlapX(run, other) > height && offset > 0.3 * height;
    if (isStacked || offset > 0.75 * Math.max(run.height, other.height)) return Infinity;
    if (overlapX(run, other) > overlapX(run, nearest)) nearest = other;
  }
  return Math.abs(run.middle - nearest.middle) / ((run.height + nearest.height) / 2);
}

const ROWS_IN_REACH = 4;
/** In line heights. */
const FARTHEST_FROM_ROW = 0.45;

function rowsOf(runs: Run[]): Run[][] {
  const rows: Run[][] = [];
  for (const run of runs.sort((a, b) => a.middle - b.middle)) {
    let best: Run[] | undefined;
    let least = FARTHEST_FROM_ROW;
    for (const row of rows.slice(-ROWS_IN_REACH)) {
      const distance = distanceFromRow(run, row);
      if (distance < least) [best, least] = [row, distance];
    }
    if (best) best.push(run);
    else rows.push([run]);
  }
  return rows;
}

/** Left to right. Phrases printed over each other stay whole rather than being shuffled together. */
function inOrder(row: Run[]): Word[] {
  const byRun = row.sort((a, b) => a.x0 - b.x0).flatMap((run) => run.words);
  const byWord = byRun.toSorted((a, b) => a.x0 - b.x0);
  return byWord.some((word, index) => index > 0 && byWord[index - 1].x1 - word.x0 > heightOf(word) / 2)
    ? byRun
    : byWord;
}

/** Bold type is sometimes made by printing the same word twice. */
const isOverprint = (a: Word, b: Word) => a.text === b.text && overlapX(a, b) > 0.7 * widthOf(a);

function withoutOverprints(line: Word[]): Word[] {
  let repeating = false;
  return line.filter((word, index) => {
    const reachesBack = index > 0 && line[index - 1].x1 > middleX(word);
    const isRepeat = (reachesBack || repeating) && line.slice(0, index).some((other) => isOverprint(other, word));
    repeating = isRepeat;
    return !isRepeat;
  });
}

const isLetter = (word: Word) => word.text.length === 1 && /[\p{Lu}\p{Ll}]/u.test(word.text);

/** Closes up a heading set l i k e  t h i s, but only into a real word: a row of initials looks just the same. */
function withoutLetterSpacing(line: Word[]): Word[] {
  const closed: Word[] = [];
  for (let start = 0; start < line.length; start++) {
    const gapAfter = (index: number) => (line[index + 1].x0 - line[index].x1) / heightOf(line[index]);
    let last = start;
    while (last + 1 < line.length && isLetter(line[last]) && isLetter(line[last + 1])) {
      if (gapAfter(last) > Math.min(0.8, gapAfter(start) + 0.12)) break;
      last++;
    }
    const letters = last - start >= 3 ? line.slice(start, last + 1) : [];
    const text = letters.map((letter) => letter.text).join("");
    if (text && rarityOf(text) !== undefined) {
      closed.push({ ...line[start], ...boxAround(letters), text });
      start = last;
    } else closed.push(line[start]);
  }
  return closed;
}

/** On a page that is letter-spaced throughout, a word ends only at a gap that a letter would fit into. */
function closedUp(line: Word[]): Word[] {
  const closed: Word[] = [];
  for (const word of line) {
    const last = closed.at(-1);
    if (!last || word.x0 - last.x1 > 0.6 * heightOf(word)) closed.push(word);
    else closed[closed.length - 1] = { ...last, ...boxAround([last, word]), text: last.text + word.text };
  }
  return closed;
}

/** Whether two words that lie sideways or upside down follow each other along one line. */
function continuesTurned(last: Word, next: Word): boolean {
  const { turn } = last;
  return turn !== undefined && turn === next.turn && continues(stoodUpright(last, turn), stoodUpright(next, turn));
}

/** The lines of several words that do not run the way of the page, each in the order it is read. */
function turnedLines(words: Word[]): Word[][] {
  const lines: Word[][] = [];
  const turned = words.filter(({ turn }) => turn);
  turned.forEach((word, index) => {
    if (index > 0 && continuesTurned(turned[index - 1], word)) lines[lines.length - 1].push(word);
    else lines.push([word]);
  });
  return lines.filter((line) => line.length > 1);
}

/**
 * Groups upright words, given in the order they were written and in square units, into rows across the page.
 * A line that runs up or down the page is a row by itself.
 */
export function linesOf(words: Word[]): Word[][] {
  const isLetterSpaced = words.length > 50 && words.filter(({ text }) => text.length === 1).length > 0.9 * words.length;
  const turned = turnedLines(words);
  const lines = rowsOf(runsOf(difference(words, turned.flat()))).map((row) =>
    (isLetterSpaced ? closedUp : withoutLetterSpacing)(withoutOverprints(inOrder(row))),
  );
  for (const line of turned) {
    const top = boxAround(line).y0;
    const below = lines.findIndex(([first]) => !first.turn && first.y0 > top);
    lines.splice(below < 0 ? lines.length : below, 0, line);
  }
  return lines;
}

const SKEW_STEP = 0.1;
const MOST_SKEW = 5;
/** A page is taken to be level unless a slope makes its rows this much sharper. */
const CLEARLY_SHARPER = 1.03;
/** A power of two, so that a mask wraps any height into them. */
const BANDS = 2048;

/** The degrees clockwise by which rows of words slope: the angle at which they gather into the fewest bands. */
export function skewOf(words: readonly Box[]): number {
  if (words.length < 20) return 0;
  const band = words.map(heightOf).sort((a, b) => a - b)[words.length >> 1] / 3;
  if (!(band > 0)) return 0;
  const xs = words.map((word) => middleX(word) / band);
  const ys = words.map((word) => middleY(word) / band);
  const bands = new Float32Array(BANDS);
  const sharpness = (degrees: number) => {
    const slope = Math.tan((degrees * Math.PI) / 180);
    bands.fill(0);
    for (let index = 0; index < xs.length; index++) {
      const y = ys[index] - xs[index] * slope;
      const whole = Math.floor(y);
      bands[whole & (BANDS - 1)] += 1 - (y - whole);
      bands[(whole + 1) & (BANDS - 1)] += y - whole;
    }
    let sum = 0;
    for (let index = 1; index < bands.length; index++) sum += (bands[index] + bands[index - 1]) ** 2;
    return sum;
  };
  let skew = 0;
  let best = sharpness(0) * CLEARLY_SHARPER;
  for (let step = -MOST_SKEW / SKEW_STEP; step <= MOST_SKEW / SKEW_STEP; step++) {
    const found = sharpness(step * SKEW_STEP);
    if (found > best) [skew, best] = [step * SKEW_STEP, found];
  }
  return Math.round(skew * 10) / 10;
}
