import { countBy, sumBy } from "es-toolkit";
import { rarityOf } from "@/lib/documents/english-words";
import { EXTRA_LETTERS, PART, SPACE } from "./letter-network";
import { chanceOf, type Option, type Step, seenAt } from "./read-steps";

const EXTRA = new Set(EXTRA_LETTERS);
const isExtra = ({ text }: Option) => EXTRA.has(text);
const isSign = (text: string) => !/[\p{Ll}\p{Lu}]/u.test(text);
/** The network's chance at which a letter is surely there: on any page, and on one that is mostly in English. */
const [SURE, SURE_AMONG_ENGLISH] = [0.9, 0.99];

/** How far the network is believed, against the recognizer, on a page with no other sign of such letters. */
const AT_FIRST = 0.01;
/** The same, where it would spoil an English word, or put a sign where none belongs. */
const OUT_OF_PLACE = 0.001;
/** The most that sightings of other letters add to that. Each one of the same letter adds up to 1. */
const OTHER_LETTERS = 0.2;
/** The share of steps with an extra letter at which a page is plainly not in English. */
const ACCENTED = 0.005;

/** These turn up in names and prices in any language. The rest belong to one or two, and seldom stand alone on a page. */
const WIDESPREAD = /[àáâãäåçèéêìíîñòóôöøùúüß€£]/i;
const RARE = 0.2;

/** What stands within a few steps of a sign. */
const NEEDS_NEARBY: Record<string, RegExp> = { "€": /\d/, "£": /\d/, º: /[\dn]/i, ª: /[\dmn]/i };
const NEARBY = 7;

/** A line's steps, word by word, with what the recognizer alone makes of each. */
function plainWords(steps: Step[]): { text: string; steps: Step[] }[] {
  const words = [{ text: "", steps: [] as Step[] }];
  for (const [at, step] of steps.entries()) {
    const [word, seen] = [words[words.length - 1], seenAt(step)];
    if (chanceOf(step, SPACE) + step.space > 0.3 || /\P{L}/u.test(seen)) words.push({ text: "", steps: [] });
    else if (seen !== seenAt(steps[at - 1] ?? step) || at === 0) word.text += seen;
    word.steps.push(step);
  }
  return words;
}

/** On a page that is mostly in English, the steps within its English words. Miller may well be Müller: names are left out. */
function englishSteps(lines: Step[][]): Set<Step> | undefined {
  const words = lines.flatMap(plainWords).filter(({ text }) => text.length > 2);
  const english = words.filter(({ text }) => rarityOf(text) !== undefined);
  if (english.length <= words.length / 2) return undefined;
  const mayBeName = (text: string) => /^\p{Lu}/u.test(text) && rarityOf(text) !== 0;
  return new Set(english.flatMap(({ text, steps }) => (mayBeName(text) ? [] : steps)));
}

/** İ and ı belong together, as Ä and ä do. */
const kindOf = (letter: string) => (letter === "İ" ? "ı" : letter.toLowerCase());

/**
 * The network was trained on lines thick with accents, and a speck looks much like one. So a page says how much to
 * believe it: a letter that is surely there in one place is likely in others.
 */
function beliefIn(lines: Step[][]): (letter: string, steps: Step[], at: number) => number {
  const [all, english] = [lines.flat(), englishSteps(lines)];
  const least = english ? SURE_AMONG_ENGLISH : SURE;
  const sure = all.flatMap((step) =>
    english?.has(step) ? [] : step.classes.filter((each) => each.chance > least && isExtra(each)),
  );
  const counts = countBy(sure, ({ text }) => kindOf(text));
  const letters = sure.filter(({ text }) => !isSign(text)).length;
  const accented = Math.min(1, letters / (ACCENTED * all.length + 2)) ** 2;
  return (letter, steps, at) => {
    const nearby = steps
      .slice(Math.max(0, at - NEARBY), at + NEARBY)
      .map(seenAt)
      .join("");
    if (isSign(letter) && NEEDS_NEARBY[letter]?.test(nearby) === false) return OUT_OF_PLACE;
    // Some printers strike their zeros through.
    const isZero = seenAt(steps[at]) === "0" && !/\p{L}{2}/u.test(nearby);
    if (!isSign(letter) && (english?.has(steps[at]) || isZero)) return isZero ? 0 : OUT_OF_PLACE;
    const usual = (AT_FIRST + OTHER_LETTERS * accented) * (WIDESPREAD.test(letter) ? 1 : RARE);
    const seen = counts[kindOf(letter)] ?? 0;
    return Math.min(2, usual + seen * (isSign(letter) ? 0.3 : accented));
  };
}

/** A page's lines, with the letters that the recognizer lacks in place of what it took them for. */
export function withExtraLetters(lines: Step[][]): Step[][] {
  const belief = beliefIn(lines);

  /** The extra letters that a step may be, where they outweigh the recognizer's reading. */
  function extrasAt(step: Step, at: number, steps: Step[]): Option[] | undefined {
    const seen = step.classes.filter(isExtra);
    const against = Math.max(0, 1 - sumBy(seen, ({ chance }) => chance));
    const extras = seen.map(({ text, chance }) => ({ text, chance: chance * belief(text, steps, at) }));
    const weight = sumBy(extras, ({ chance }) => chance);
    if (weight <= against) return undefined;
    return extras
      .map(({ text, chance }) => ({ text, chance: chance / (weight + against) }))
      .sort((a, b) => b.chance - a.chance);
  }

  return lines.map((steps) => {
    const extras = steps.map(extrasAt);
    return steps.map((step, at) => {
      const options = extras[at];
      if (options) return { ...step, blank: 0, options };
      // The recognizer may take ü for u and i, or see one letter at two steps.
      const isPart = extras
        .slice(Math.max(0, at - 2), at + 3)
        .some((near) => near && chanceOf(step, PART) + chanceOf(step, near[0].text) > 0.4);
      const seenAgain = [at - 1, at + 1].some((beside) => {
        const [letter] = extras[beside] ?? [];
        return letter && (seenAt(steps[beside]) === seenAt(step) || chanceOf(step, letter.text) > 0.03);
      });
      return isPart || seenAgain ? { ...step, blank: 1, options: [] } : step;
    });
  });
}
