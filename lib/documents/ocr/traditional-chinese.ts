import { difference, once, range, uniq } from "es-toolkit";
import { HAN } from "./alphabet";
import { type Step, seenAt } from "./read-steps";
import { unreadStep } from "./unread-script";

/** The Chinese characters that an encoding gives to pairs of bytes. */
function charactersOf(encoding: string, firstBytes: number[], secondBytes: number[]): string[] {
  const pairs = firstBytes.flatMap((first) => secondBytes.flatMap((second) => [first, second]));
  return [...new TextDecoder(encoding).decode(Uint8Array.from(pairs))].filter((character) => HAN.test(character));
}

/** The common characters of Big5, which is for Traditional Chinese, that GB 2312, for Simplified, does not have. */
const traditionalOnly = once(() => {
  const big5 = charactersOf("big5", range(0xa4, 0xc7), [...range(0x40, 0x7f), ...range(0xa1, 0xff)]);
  return new Set(difference(big5, charactersOf("gb2312", range(0xb0, 0xf8), range(0xa1, 0xff))));
});

/** About a third of Traditional text is in such characters. Simplified text has one now and then, in a name. */
const [SHARE_OF_PAGE, SHARE_OF_LINE] = [0.1, 0.25];

function isTraditional(steps: Step[], share: number): boolean {
  const characters = steps.filter((step) => HAN.test(seenAt(step)) && step.options[0].chance > 0.6).map(seenAt);
  const traditional = characters.filter((character) => traditionalOnly().has(character));
  return uniq(traditional).length >= 2 && traditional.length >= share * characters.length;
}

/**
 * The recognizer knows only some Traditional characters, and gives the Simplified form of the others, or nothing.
 * This gives a page's lines with their Traditional Chinese marked as unread, if they have any.
 */
export function withTraditionalMarked(lines: Step[][]): Step[][] | undefined {
  const marked = isTraditional(lines.flat(), SHARE_OF_PAGE)
    ? lines
    : lines.filter((steps) => isTraditional(steps, SHARE_OF_LINE));
  if (marked.length === 0) return undefined;
  const mark = (step: Step) => (HAN.test(seenAt(step)) ? unreadStep(step) : step);
  return lines.map((steps) => (marked.includes(steps) ? steps.map(mark) : steps));
}
