import { median } from "es-toolkit";
import { rarityOf } from "@/lib/documents/english-words";
import { boxAround, middleY, widthOf } from "@/lib/documents/geometry";
import { joinTexts, LIST_MARK, lengthOf, type Phrase, phraseOf } from "./phrase";

/** A line of fewer letters was ended on purpose. */
const SHORTEST_WRAPPED = 18;

/** Cuts lines that are read straight down into paragraphs, by spacing, indent, size and where a line stops short. */
export function paragraphsOf(rows: Phrase[][]): Phrase[][] {
  const lines = rows.map((row) => phraseOf(row.flatMap((phrase) => phrase.words)));
  const pitches = lines.slice(1).map((line, index) => (middleY(line) - middleY(lines[index])) / line.size);
  const usualPitch = Math.min(2.4, median(pitches.toSorted((a, b) => a - b).slice(0, Math.ceil(pitches.length * 0.6))));
  const paragraphs: Phrase[][] = [];
  function continuesParagraph(index: number): boolean {
    const [line, above] = [lines[index], lines[index - 1]];
    const { x1: edge } = boxAround(lines.slice(Math.max(0, index - 3), index + 3));
    const firstWord = Math.min(widthOf(line.words[0]), 8 * line.size);
    const hasWrapped = lengthOf(above.text) >= SHORTEST_WRAPPED && above.x1 + firstWord + 2 * line.size > edge;
    const isUnbroken = rows[index].length + rows[index - 1].length < 4;
    const isClose = pitches[index - 1] < usualPitch * 1.3;
    const isSameSize = Math.max(line.size, above.size) < 1.3 * Math.min(line.size, above.size);
    const isIndented = line.x0 > above.x0 + 0.8 * line.size && /[.!?:。！？]["”’)]?$/.test(above.text);
    const [opening] = paragraphs[paragraphs.length - 1];
    const isListItem = LIST_MARK.test(line.text) && (/[.:;。]$/.test(above.text) || LIST_MARK.test(opening.text));
    return hasWrapped && isUnbroken && isClose && isSameSize && !isIndented && !isListItem;
  }

  lines.forEach((line, index) => {
    if (index > 0 && continuesParagraph(index)) paragraphs[paragraphs.length - 1].push(line);
    else paragraphs.push([line]);
  });
  return paragraphs;
}

/** Joins a paragraph's lines. A hyphen at the end of one goes only if the word is known without it. */
export function paragraphText(lines: Phrase[]): string {
  return lines.reduce((text, line) => {
    const [, before] = text.slice(-40).match(/(\p{L}+)-$/u) ?? [];
    const [after] = line.text.match(/^\p{L}+/u) ?? [];
    if (!before || !after) return joinTexts(text, line.text);
    const isWord = (letters: string) => rarityOf(letters) !== undefined;
    const isCompound = before.length === 1 || /^\p{Lu}/u.test(after) || (after.length > 3 && isWord(after));
    return (isCompound && !isWord(before + after) ? text : text.slice(0, -1)) + line.text;
  }, "");
}
