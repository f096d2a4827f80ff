import type { ClueGroup } from "@/lib/config/learner-settings";

type Definition = {
  group: ClueGroup;
  /** How strong such a clue tends to be. One that few values share, such as a single word, starts weaker. */
  spread: number;
  /** The clue in words. `{}` is the word that it holds, and a list goes by its number. */
  says?: string | string[];
};

const DEFINITIONS = {
  none: { group: "content", spread: 8 },
  documentWord: { group: "wording", spread: 0.12 },

  nameLeft: { group: "name", spread: 2, says: "follows words like the field's name" },
  nameAbove: { group: "name", spread: 2, says: "stands under words like the field's name" },
  nameDetail: { group: "name", spread: 2 },

  before1: { group: "wording", spread: 2, says: "comes right after “{}”" },
  before2: { group: "wording", spread: 1.4 },
  beforePair: { group: "wording", spread: 1.4 },
  beforeAny: { group: "wording", spread: 1, says: "comes soon after “{}”" },
  after1: { group: "wording", spread: 1.6, says: "comes right before “{}”" },
  after2: { group: "wording", spread: 1 },
  afterAny: { group: "wording", spread: 0.8, says: "comes shortly before “{}”" },
  caption: { group: "wording", spread: 2, says: "has “{}” in its caption" },
  wholeCaption: { group: "wording", spread: 2 },
  captionLetters: { group: "wording", spread: 0.6 },
  above: { group: "wording", spread: 1.4, says: "stands under “{}”" },
  wholeAbove: { group: "wording", spread: 1.4 },
  heading: { group: "wording", spread: 1, says: "is in a block headed “{}”" },
  lineAbove: { group: "wording", spread: 0.6 },
  below: { group: "wording", spread: 1, says: "stands over “{}”" },
  lineBelow: { group: "wording", spread: 0.6 },
  passage: { group: "wording", spread: 0.8, says: "is in a passage with “{}”" },
  elsewhere: { group: "wording", spread: 1, says: "is also printed beside “{}”" },

  page: { group: "position", spread: 2, says: ["is on the first page", "is on the second page"] },
  lastPage: { group: "position", spread: 2, says: "is on the last page" },
  height: { group: "position", spread: 1 },
  across: { group: "position", spread: 1 },
  spot: { group: "position", spread: 1.2, says: "stands where it did in labelled documents" },
  early: { group: "position", spread: 1.2, says: "comes early in the document" },
  textSize: { group: "position", spread: 1.2 },
  surroundings: { group: "position", spread: 1.6 },

  opening: { group: "content", spread: 3 },
  closing: { group: "content", spread: 3 },
  edge: { group: "content", spread: 1.6 },
  wordClass: { group: "content", spread: 2 },
  extent: { group: "content", spread: 2 },
  firstWord: { group: "content", spread: 1.4, says: "begins with “{}”" },
  lastWord: { group: "content", spread: 1.4, says: "ends with “{}”" },
  word: { group: "content", spread: 1, says: "holds “{}”" },
  letters: { group: "content", spread: 0.4 },
  shape: { group: "content", spread: 1.6, says: "has the shape of the labelled values" },
  block: { group: "content", spread: 2 },
  makeup: { group: "content", spread: 2 },

  repeats: { group: "comparison", spread: 1.4, says: ["", "is printed more than once"] },
  mention: { group: "comparison", spread: 1.4 },
  highest: { group: "comparison", spread: 2, says: ["is the largest or latest of its kind"] },
  lowest: { group: "comparison", spread: 2, says: ["is the smallest or earliest of its kind"] },
  largestNamed: { group: "comparison", spread: 2, says: "is the largest amount beside the field's name" },
  ordinal: { group: "comparison", spread: 1.5, says: ["is the first of its kind in the document"] },
  range: { group: "comparison", spread: 4, says: ["", "begins a range", "ends a range"] },
  arithmetic: {
    group: "comparison",
    spread: 2,
    says: [
      "is the sum of two amounts before it",
      "is the difference of two amounts after it",
      "is the sum of a column",
    ],
  },

  seenValue: { group: "memory", spread: 2, says: "is like a labelled value" },
  seenWords: { group: "memory", spread: 1.4 },
  fixedText: { group: "memory", spread: 2 },
  precedent: { group: "layout", spread: 0.5 },
  closePrecedent: {
    group: "layout",
    spread: 0.5,
    says: ["", "", "", "", "stands as it did in labelled documents of this layout"],
  },
} satisfies Record<string, Definition>;

const definitions: Definition[] = Object.values(DEFINITIONS);

/** The kinds of feature. Learned files depend on their order: add new ones at the end. */
export const Clue = Object.fromEntries(Object.keys(DEFINITIONS).map((name, kind) => [name, kind])) as Record<
  keyof typeof DEFINITIONS,
  number
>;

export const KIND_BITS = 7;
const KIND_MASK = 2 ** KIND_BITS - 1;

/** A feature: its kind in the low bits, and a small number or a hash above them. */
export const clue = (kind: number, value = 0): number => (value << KIND_BITS) | kind;

export const definitionOf = (feature: number): Definition => definitions[feature & KIND_MASK];

export const valueIn = (feature: number): number => feature >> KIND_BITS;

/** Makes the function that pushes a feature of one kind, if it holds. */
export const noting =
  (features: number[], kind: number) =>
  (value: number, holds = true): void => {
    if (holds) features.push(clue(kind, value));
  };

/** Pushes one feature for each step that a value reaches, so that near values share most of their features. */
export function pushSteps(features: number[], kind: number, value: number, steps: readonly number[], base = 0): void {
  for (let i = 0; i < steps.length && value >= steps[i]; i++) features.push(clue(kind, base + i));
}
