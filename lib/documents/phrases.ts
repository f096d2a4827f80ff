import { heightOf, overlapX, type Span, widthOf } from "./geometry";
import type { Box, Page, Word } from "./page";
import { isRuledApart, isUpright } from "./rules";

/** In heights of the text. A wide gap always ends a phrase; a gutter does where the lines around leave it blank too. */
const WIDE_GAP = 0.95;
export const GUTTER = 0.7;
/** So many other lines must begin or end at a gutter, since spaces between words line up by chance. */
const LINES_ALONG_GUTTER = 3;

export const isCurrencySign = (word: Word | undefined): boolean =>
  word !== undefined && /^[A-Z]{0,2}\p{Sc}$/u.test(word.text);
/** A dash stands for nil. */
const isNumber = (word: Word | undefined) =>
  word !== undefined && /^[(−–-]?(?:\.?\d[\d.,'’]*\)?|[—–-])$/.test(word.text);

/** Not the first word of a heading such as "% change". */
const isLonePercent = (word: Word, next: Word | undefined) => word.text === "%" && !/^\p{L}/u.test(next?.text ?? "");

/** Statements set a currency sign at the left edge of its column, often nearer to the figure before than to its own. */
function signsLead(line: Word[], aspect: number): boolean {
  const first = line.findIndex(isCurrencySign);
  const endsAmount = (word: Word, at: number) =>
    isCurrencySign(word) && !isNumber(line[at + 1]) && line[at + 1]?.text !== "%";
  if (first < 0 || line.some(endsAmount)) return false;
  const [before, sign] = [line[first - 1], line[first]];
  const mayFollow = isNumber(before) && (!/[$£¥]/.test(sign.text) || /,\d\d$/.test(before.text));
  return !mayFollow || -overlapX(before, sign) * aspect > heightOf(sign);
}

/** Whether a gap in one line is part of a white channel down the page. */
function isGutter(lines: Word[][], index: number, gap: Span): boolean {
  const slack = widthOf(gap) / 5;
  const channel = { x0: gap.x0 + slack, x1: gap.x1 - slack };
  const touches = (word: Word) => overlapX(word, gap) > -slack;
  let along = 0;
  for (const step of [-1, 1]) {
    for (let at = index + step; lines[at] && along < LINES_ALONG_GUTTER; at += step) {
      if (lines[at].some((word) => overlapX(word, channel) > 0)) break;
      if (lines[at].some(touches)) along++;
    }
  }
  return along >= LINES_ALONG_GUTTER;
}

/**
 * Cuts each line into phrases: words with only ordinary spaces, and no ruling line, between them.
 * `aspect` is the length of one unit across over that of one unit down.
 */
export function cutIntoPhrases(lines: Word[][], rules: Box[], aspect: number): Word[][][] {
  const uprights = rules.filter(isUpright);
  return lines.map((line, index) => {
    const hasLeadingSigns = signsLead(line, aspect);
    function opensPhrase(at: number): boolean {
      const [before, word] = [line[at - 1], line[at]];
      if (hasLeadingSigns && isCurrencySign(before)) return false;
      if (isRuledApart(uprights, before, word)) return true;
      if (hasLeadingSigns && isCurrencySign(word) && /^[^\p{L}]+$/u.test(before.text)) return true;
      const gap = { x0: before.x1, x1: word.x0 };
      const [width, heights] = [widthOf(gap) * aspect, [heightOf(before), heightOf(word)]];
      if (isLonePercent(word, line[at + 1]) && isNumber(before) && width < 3 * heights[0]) return false;
      if (width > WIDE_GAP * Math.max(...heights)) return true;
      return width >= GUTTER * Math.min(...heights) && isGutter(lines, index, gap);
    }
    const phrases: Word[][] = [];
    for (const [at, word] of line.entries()) {
      if (at === 0 || opensPhrase(at)) phrases.push([word]);
      else phrases[phrases.length - 1].push(word);
    }
    return phrases;
  });
}

/** The phrases of each of a page's lines. The learners, the regions and OCR's second look all start from these. */
export const phrasesOn = ({ lines, rules = [], width, height }: Page): Word[][][] =>
  cutIntoPhrases(lines, rules, width / height);
