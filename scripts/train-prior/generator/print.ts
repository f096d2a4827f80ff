import { linesOf } from "@/lib/documents/lines";
import type { Box, Page, Word } from "@/lib/documents/page";
import { type Block, stack } from "./blocks";
import type { Dice } from "./dice";
import type { Sheet } from "./sheet";

const LOOKALIKES = ["O0DQ", "Il1t", "S5", "B8R", "ec", "ao", "nrm", "EF", "UV", "HN", "G6C", ".,", ":;."];

/** Misreads a few letters, mostly with a doubt, loses some spaces and marks, and shakes the boxes. */
function scanned(words: Word[], dice: Dice, wear: number): Word[] {
  const slope = dice.between(-0.15, 0.15) * wear;
  const [shake, swell] = [dice.between(0.02, 0.12), dice.between(-0.22, 0.12)];
  const tightness = dice.pick([0, 0.02, 0.1]);
  const read: Word[] = [];
  for (const word of words) {
    const doubts: number[] = [];
    const text = word.text.replace(/./g, (letter, at: number) => {
      if (/\p{Lu}/u.test(letter) && dice.chance(wear)) return letter.toLowerCase();
      if (!dice.chance(/\d/.test(letter) ? wear / 4 : wear)) return letter;
      if (dice.chance(0.8)) doubts.push(at);
      return dice.pick([...(LOOKALIKES.find((group) => group.includes(letter)) ?? letter)]);
    });
    const height = word.y1 - word.y0;
    const moved = (y: number, way: number) =>
      y + word.x0 * slope + height * (way * swell + dice.between(-shake, shake));
    const confidence = doubts.length > 0 ? dice.between(0.5, 0.9) : dice.between(0.9, 1);
    const last = read.at(-1);
    // A box that is drawn too tight makes a space look like a gap.
    if (last && word.x0 > last.x1 && dice.chance(tightness)) last.x1 -= Math.min(0.6 * height, (last.x1 - last.x0) / 2);
    const isNext =
      last && word.x0 > last.x1 && word.x0 - last.x1 < 0.7 * height && Math.abs(word.y0 - last.y0) < height / 2;
    if (isNext && dice.chance(2.5 * wear)) Object.assign(last, { text: last.text + text, x1: word.x1 });
    else if (!dice.chance(wear / 5))
      read.push({
        ...word,
        text,
        confidence,
        y0: moved(word.y0, -1),
        y1: moved(word.y1, 1),
        ...(doubts.length > 0 && { doubts }),
      });
  }
  return read;
}

const PAGE_HEIGHT = 760;

/** Blocks as the reader would give them, from a text layer or by OCR. */
export function print({ kind, dice }: Sheet, blocks: Block[]): Page[] {
  const sheets: Block[][] = [[]];
  let filled = 0;
  for (const block of blocks) {
    filled += block.height;
    if (filled > PAGE_HEIGHT && !kind.roll) {
      sheets.push([]);
      filled = block.height;
    }
    sheets[sheets.length - 1].push(block);
  }
  const wear = dice.chance(kind.roll ? 0.9 : 0.4) ? dice.pick([0.002, 0.01, 0.03]) : 0;
  // A photograph shows some of the table that the paper lies on.
  const [left, top] = kind.roll
    ? [dice.pick([10, 20, 120]), dice.between(10, 80)]
    : [dice.between(28, 50), dice.between(25, 50)];
  return sheets.map((some, at): Page => {
    const block = stack(some);
    const [width, height] = [
      block.width + 2 * left,
      (kind.roll ? block.height : Math.max(PAGE_HEIGHT, block.height)) + 2 * top,
    ];
    const onPage = <Boxed extends Box>(box: Boxed): Boxed => ({
      ...box,
      x0: (box.x0 + left) / width,
      x1: (box.x1 + left) / width,
      y0: (box.y0 + top) / height,
      y1: (box.y1 + top) / height,
    });
    const words = block.words.map((word) => ({ ...word, confidence: 1 }));
    const stray = () => {
      const [x0, y0] = [dice.between(0, block.width), dice.chance(0.6) ? -12 : block.height];
      return {
        text: dice.fill(dice.pick(["@", "@@", "#", "###", "@#@"])),
        x0,
        x1: x0 + 12,
        y0,
        y1: y0 + 9,
        confidence: 0.6,
      };
    };
    const read = wear > 0 ? [...scanned(words, dice, wear), ...(dice.chance(0.3) ? [stray()] : [])] : words;
    return {
      number: at + 1,
      width,
      height,
      turn: 0,
      readBy: wear > 0 ? "ocr" : "text-layer",
      milliseconds: 0,
      lines: linesOf(read).map((line) => line.map(onPage)),
      rules: block.rules.map(onPage),
      ...(wear > 0 && { scanned: true }),
    };
  });
}
