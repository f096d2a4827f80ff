import { sumBy } from "es-toolkit";
import type { Box } from "@/lib/documents/page";

/** Words and ruling lines in points, from the block's top left corner. */
export type Block = { words: (Box & { text: string })[]; rules: Box[]; width: number; height: number };

export type Font = { size: number; isMonospaced: boolean; leading: number };
export type Align = "left" | "centre" | "right";

const letterWidth = (letter: string) =>
  /[ .,:;'|!iljtfI()/-]/.test(letter) ? 0.28 : /[mwMW@%]/.test(letter) ? 0.85 : /\p{Lu}/u.test(letter) ? 0.67 : 0.54;

export const widthOfText = (text: string, { size, isMonospaced }: Font): number =>
  size * (isMonospaced ? 0.56 * text.length : sumBy([...text], letterWidth));

export const space = (height: number, width = 0): Block => ({ words: [], rules: [], width, height });

export const rule = (width: number): Block => ({ ...space(3, width), rules: [{ x0: 0, x1: width, y0: 1, y1: 1 }] });

/** Blocks laid over each other, each at its own place. */
function overlay(placed: [block: Block, x: number, y: number][]): Block {
  const all = space(0);
  for (const [{ words, rules, width, height }, x, y] of placed) {
    const moved = (box: Box) => ({ x0: box.x0 + x, x1: box.x1 + x, y0: box.y0 + y, y1: box.y1 + y });
    for (const word of words) all.words.push({ text: word.text, ...moved(word) });
    all.rules.push(...rules.map(moved));
    all.width = Math.max(all.width, x + width);
    all.height = Math.max(all.height, y + height);
  }
  return all;
}

/** A block in a space of this width. */
export const aligned = (block: Block, width: number, align: Align = "left"): Block => ({
  ...overlay([[block, Math.max(0, width - block.width) * { left: 0, centre: 0.5, right: 1 }[align], 0]]),
  width: Math.max(width, block.width),
});

export function stack(blocks: Block[], gap = 0, align: Align = "left"): Block {
  const width = Math.max(0, ...blocks.map((block) => block.width));
  let y = 0;
  return overlay(
    blocks
      .filter(({ height }) => height > 0)
      .map((block) => {
        y += block.height + gap;
        return [align === "left" ? block : aligned(block, width, align), 0, y - block.height - gap];
      }),
  );
}

export function row(blocks: Block[], gap = 0): Block {
  let x = 0;
  return overlay(
    blocks.map((block) => {
      x += block.width + gap;
      return [block, x - block.width - gap, 0];
    }),
  );
}

/** Text that breaks at its own line breaks, and where it would pass the width. */
export function text(content: string, font: Font, width = Infinity, align: Align = "left"): Block {
  const lines: Block[] = [];
  for (const paragraph of content.split("\n")) {
    let line: Block | undefined;
    for (const word of paragraph.match(/\S+/g) ?? []) {
      const [gap, length] = [widthOfText(" ", font), widthOfText(word, font)];
      if (!line || line.width + gap + length > width) {
        line = space(font.size * font.leading, -gap);
        lines.push(line);
      }
      line.words.push({ text: word, x0: line.width + gap, x1: line.width + gap + length, y0: 0, y1: font.size });
      line.width += gap + length;
    }
  }
  return stack(lines, 0, align);
}
