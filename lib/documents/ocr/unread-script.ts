import { maxBy, range, sumBy } from "es-toolkit";
import { rarityOf } from "@/lib/documents/english-words";
import { UNREAD } from "@/lib/documents/page";
import { NETWORK_SCRIPTS, type Script } from "@/lib/documents/scripts";
import { HAN } from "./alphabet";
import { chanceOf, type Step, seenAt } from "./read-steps";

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

/** Another script, misread as Latin letters, seldom spells an English word of this length. */
const WORD_LETTERS = { least: 5, most: 14 };
const MOST_ENGLISH = 0.2;

/** For each letter that the recognizer sees in a line, its step and whether it is part of an English word. */
function spelled(steps: Step[]): { step: Step; isEnglish: boolean }[] {
  const lettered = steps.filter(
    (step, index) => /^\p{L}$/u.test(seenAt(step)) && (index === 0 || seenAt(steps[index - 1]) !== seenAt(step)),
  );
  const text = lettered.map(seenAt).join("");
  const inWord = lettered.map(() => false);
  for (const start of range(text.length)) {
    for (const end of range(start + WORD_LETTERS.least, Math.min(text.length, start + WORD_LETTERS.most) + 1)) {
      if (rarityOf(text.slice(start, end)) !== undefined) inWord.fill(true, start, end);
    }
  }
  return lettered.map((step, index) => ({ step, isEnglish: inWord[index] }));
}

/** Heavy or worn capitals can look like Greek or Cyrillic, but they still spell words. */
function spellsEnglish(script: Script, lines: Step[][]): boolean {
  const suspect = lines.flatMap(spelled).filter(({ step }) => chanceOf(step, script) > 0.5);
  return suspect.filter(({ isEnglish }) => isEnglish).length > MOST_ENGLISH * suspect.length;
}

/** The script in these lines that the recognizer cannot read, if there is one, and the share of steps that show it. */
export function unreadScriptOf(lines: Step[][]): { script: Script; share: number } | undefined {
  const counts = NETWORK_SCRIPTS.map((script) => ({ script, count: sumBy(lines, (steps) => stepsIn(script, steps)) }));
  const most = maxBy(counts, ({ count }) => count);
  const all = sumBy(lines, (steps) => steps.length);
  if (!most || most.count < Math.min(LEAST_STEPS, all / 2 + 1) || spellsEnglish(most.script, lines)) return undefined;
  return { script: most.script, share: most.count / all };
}

export const unreadStep = (step: Step): Step => ({ ...step, blank: 0, options: [{ text: UNREAD, chance: 1 }] });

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
  return steps.map((step) => (isUnread(step) ? unreadStep(step) : step));
}
