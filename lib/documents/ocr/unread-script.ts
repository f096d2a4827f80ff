import { maxBy, sumBy } from "es-toolkit";
import { UNREAD } from "@/lib/documents/page";
import { chanceOf, HAN, type Step, seenAt } from "./read-steps";
import { SCRIPTS, type Script } from "./scripts";

const NAMES = Object.keys(SCRIPTS) as Script[];
/** A signature or a logo may look like any script for a few steps. Writing does for a word's length, more than once. */
const [WORD_STEPS, LEAST_STEPS] = [8, 40];
/** Vietnamese shows in single letters, which are few: a step in twelve of its text. */
const VIETNAMESE_STEPS = 12;

/** How many steps of a line are in a script. */
function stepsIn(script: Script, steps: Step[]): number {
  const count = steps.filter((step) => chanceOf(step, script) > 0.5).length;
  if (script === "Vietnamese") return count < 3 ? 0 : Math.min(steps.length, count * VIETNAMESE_STEPS);
  return count < Math.max(WORD_STEPS, steps.length / 4) ? 0 : count;
}

/** The script in these lines that the recognizer cannot read, if there is one, and the share of steps that show it. */
export function unreadScriptOf(lines: Step[][]): { script: Script; share: number } | undefined {
  const counts = NAMES.map((script) => ({ script, count: sumBy(lines, (steps) => stepsIn(script, steps)) }));
  const most = maxBy(counts, ({ count }) => count);
  const all = sumBy(lines, (steps) => steps.length);
  return most && most.count >= Math.min(LEAST_STEPS, all / 2 + 1)
    ? { script: most.script, share: most.count / all }
    : undefined;
}

/** A line with a mark in place of whatever the recognizer made of a script that it cannot read. */
export function withUnreadMarked(steps: Step[], script: Script): Step[] {
  // Within such writing, even a letter that looks like a Latin one is not to be trusted.
  const doubted = stepsIn(script, steps) > 0 ? 0.1 : 0.4;
  function isUnread(step: Step): boolean {
    const seen = seenAt(step);
    // Kanji would come out as the Chinese characters that they are most like.
    if (script === "Japanese" && HAN.test(seen)) return true;
    return chanceOf(step, script) > (/\p{L}/u.test(seen) ? doubted : 0.5);
  }
  return steps.map((step) => (isUnread(step) ? { ...step, blank: 0, options: [{ text: UNREAD, chance: 1 }] } : step));
}
