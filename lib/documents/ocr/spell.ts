import { rarityOf } from "@/lib/documents/english-words";
import { doubtsIn, isClear } from "./doubts";
import type { Letter } from "./read-letters";

/** A run of letters from `start` up to `end`, as the word that it most likely is. */
export type Spelling = { text: string; start: number; end: number; confidence: number; doubts: number[] };

/** `picks` holds what each letter was taken for. */
type Guess = { picks: string[]; odds: number };

const GUESSES = 24;
/** Beyond these log odds, a gap is or is not a space whatever words that makes. */
const SETTLED = 4;
/** A gap in the ink says more than a word list does. */
const GAP_WEIGHT = 2.5;
const MOST_PIECES = 5;

/** What misreadings look like: a letter for a digit or the reverse, a change of case, a stray mark inside a word. */
const ODDITIES = [
  /(?<=\d[.,]?)[OoIlSBD]|[OoIlSBD](?=[.,]?\d)|(?<=\p{L})[0158]|[0158](?=\p{L})/gu,
  // O and 0 may be printed alike, so here the neighbours say more than the shape does.
  /(?<=\d\d[Oo]*)[Oo](?![A-NP-Za-np-z])|^o$/gu,
  /^l[cdfgmnprs]|\p{Ll}\p{Lu}|\p{Lu}\p{Lu}\p{Ll}/gu,
  /\p{L}[._!]\p{L}\p{L}|(?<=[a-z])\p{Script=Han}|\p{Script=Han}(?=[a-z])/giu,
];

/** As common on forms as any word, but in no word list. */
const ABBREVIATIONS = new Set(
  "acct amt approx attn ave bal blvd corp dept desc excl ext gst inc incl inv llc ltd misc pcs pkg qty ref tel vat".split(
    " ",
  ),
);

/** Log odds for how much a text looks like a word or a number. It only ever chooses among what the recognizer saw. */
function plausibility(text: string): number {
  let odds = 0;
  for (const oddity of ODDITIES) odds -= 1.5 * (text.match(oddity)?.length ?? 0);
  for (const [word] of text.matchAll(/(?<![\p{L}\d])\p{L}{2,}(?![\p{L}\d])/gu)) {
    const rarity = ABBREVIATIONS.has(word.toLowerCase()) ? 0 : rarityOf(word);
    if (rarity !== undefined) odds += (word.length - 1.5) * 0.8 * (1 - 0.15 * rarity);
  }
  return odds;
}

function likeliest(letters: Letter[]): Guess {
  let guesses: Guess[] = [{ picks: [], odds: 0 }];
  for (const letter of letters) {
    const options = isClear(letter) ? [letter] : [letter, ...letter.others.filter((other) => other.chance > 0.01)];
    guesses = guesses
      .flatMap((guess) =>
        options.map(({ text, chance }) => ({ picks: [...guess.picks, text], odds: guess.odds + Math.log(chance) })),
      )
      .sort((a, b) => b.odds - a.odds)
      .slice(0, GUESSES);
  }
  return guesses
    .map(({ picks, odds }) => ({ picks, odds: odds + plausibility(picks.join("")) }))
    .reduce((best, guess) => (guess.odds > best.odds ? guess : best));
}

/** The chance from which the recognizer has glimpsed a point after a digit. */
const GLIMPSED = 0.05;

/** A decimal point that has nearly faded leaves a gap before the last two digits of an amount. This puts it back. */
function withFaintPoints(letters: Letter[], spaceOdds: number[]): [Letter[], number[]] {
  const isDigit = (index: number) => /^\d$/.test(letters[index]?.text ?? "");
  const isCents = (index: number) =>
    isDigit(index) &&
    isDigit(index + 1) &&
    spaceOdds[index + 1] < 0 &&
    !(isDigit(index + 2) && spaceOdds[index + 2] < 0);
  const points = letters.map((letter, index) =>
    isDigit(index) && spaceOdds[index + 1] > 0 && isCents(index + 1)
      ? letter.others.find(({ text, chance }) => chance > GLIMPSED && /^\d[.,]$/.test(text))
      : undefined,
  );
  return [
    letters.map((letter, index) => (points[index] ? { ...letter, ...points[index], others: [] } : letter)),
    spaceOdds.map((odds, index) => (points[index - 1] ? -Infinity : odds)),
  ];
}

/** Cuts letters into words, settling doubtful gaps and doubtful letters together. */
export function spell(seen: Letter[], seenOdds: number[]): Spelling[] {
  const [letters, spaceOdds] = withFaintPoints(seen, seenOdds);
  const cuts = [...letters.keys()].filter((index) => spaceOdds[index] > -SETTLED).concat(letters.length);
  const best: { odds: number; words: Spelling[] }[] = [{ odds: 0, words: [] }];
  for (let to = 1; to < cuts.length; to++) {
    for (let from = to - 1; from >= Math.max(0, to - MOST_PIECES); from--) {
      const [start, end] = [cuts[from], cuts[to]];
      const own = letters.slice(start, end);
      const { picks, odds } = likeliest(own);
      const total = best[from].odds + odds + (from > 0 ? GAP_WEIGHT * spaceOdds[start] + 0.5 : 0);
      if (!best[to] || total > best[to].odds) {
        const confidence = Math.min(...own.map((letter) => letter.chance));
        const doubts = doubtsIn(own, picks, spaceOdds.slice(start, end + 1));
        const word = { text: picks.join(""), start, end, confidence, doubts };
        best[to] = { odds: total, words: [...best[from].words, word] };
      }
      if (spaceOdds[start] > SETTLED) break;
    }
  }
  return best[cuts.length - 1].words.filter((word) => word.text !== "");
}
