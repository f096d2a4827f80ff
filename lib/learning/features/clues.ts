import type { ClueGroup } from "@/lib/config/learner-settings";

type Definition = {
  group: ClueGroup;
  /** How strong such a clue tends to be. One that few values share, such as a single word, starts weaker. */
  spread: number;
  /** The clue in words. `{}` is the word that it holds, and a list goes by its number. */
  says?: string | string[];
};

const DEFINITIONS = {
  none: { group: "content", spread: 4 },
  documentWord: { group: "wording", spread: 0.15 },

  nameLeft: { group: "name", spread: 0.7, says: "follows words like the field's name" },
  nameAbove: { group: "name", spread: 0.7, says: "stands under words like the field's name" },
  nameDetail: { group: "name", spread: 0.7 },

  before1: { group: "wording", spread: 1, says: "comes right after “{}”" },
  before2: { group: "wording", spread: 0.7 },
  beforePair: { group: "wording", spread: 0.7 },
  beforeAny: { group: "wording", spread: 0.5, says: "comes soon after “{}”" },
  after1: { group: "wording", spread: 0.8, says: "comes right before “{}”" },
  after2: { group: "wording", spread: 0.5 },
  afterAny: { group: "wording", spread: 0.4, says: "comes shortly before “{}”" },
  caption: { group: "wording", spread: 1, says: "has “{}” in its caption" },
  wholeCaption: { group: "wording", spread: 1 },
  captionLetters: { group: "wording", spread: 0.3 },
  above: { group: "wording", spread: 0.7, says: "stands under “{}”" },
  wholeAbove: { group: "wording", spread: 0.7 },
  lineAbove: { group: "wording", spread: 0.3 },
  below: { group: "wording", spread: 0.5, says: "stands over “{}”" },
  lineBelow: { group: "wording", spread: 0.3 },
  passage: { group: "wording", spread: 0.4, says: "is in a passage with “{}”" },
  elsewhere: { group: "wording", spread: 0.5, says: "is also printed beside “{}”" },

  page: { group: "position", spread: 1, says: ["is on the first page", "is on the second page"] },
  lastPage: { group: "position", spread: 1, says: "is on the last page" },
  height: { group: "position", spread: 0.5 },
  across: { group: "position", spread: 0.5 },
  spot: { group: "position", spread: 0.6, says: "stands where it did in labelled documents" },
  early: { group: "position", spread: 0.6, says: "comes early in the document" },
  textSize: { group: "position", spread: 0.6 },
  surroundings: { group: "position", spread: 0.8 },

  opening: { group: "content", spread: 1.5 },
  closing: { group: "content", spread: 1.5 },
  extent: { group: "content", spread: 1 },
  firstWord: { group: "content", spread: 0.7, says: "begins with “{}”" },
  lastWord: { group: "content", spread: 0.7, says: "ends with “{}”" },
  word: { group: "content", spread: 0.5, says: "holds “{}”" },
  letters: { group: "content", spread: 0.2 },
  shape: { group: "content", spread: 0.8, says: "has the shape of the labelled values" },
  makeup: { group: "content", spread: 1 },

  repeats: { group: "comparison", spread: 0.7, says: ["", "is printed more than once"] },
  mention: { group: "comparison", spread: 0.7 },
  highest: { group: "comparison", spread: 1, says: ["is the largest or latest of its kind"] },
  lowest: { group: "comparison", spread: 1, says: ["is the smallest or earliest of its kind"] },
  range: { group: "comparison", spread: 2, says: ["", "begins a range", "ends a range"] },
  arithmetic: {
    group: "comparison",
    spread: 1,
    says: ["is the sum of two amounts near it", "is the difference of two amounts after it", "is the sum of a column"],
  },

  seenValue: { group: "memory", spread: 1, says: "is like a labelled value" },
  seenWords: { group: "memory", spread: 0.7 },
} satisfies Record<string, Definition>;

const definitions: Definition[] = Object.values(DEFINITIONS);

/** The kinds of feature. Learned files depend on their order: add new ones at the end. */
export const Clue = Object.fromEntries(Object.keys(DEFINITIONS).map((name, kind) => [name, kind])) as Record<
  keyof typeof DEFINITIONS,
  number
>;

/** A feature: its kind in the low seven bits, and a small number or a hash above them. */
export const clue = (kind: number, value = 0): number => (value << 7) | kind;

export const definitionOf = (feature: number): Definition => definitions[feature & 127];

/** Pushes one feature for each step that a value reaches, so that near values share most of their features. */
export function pushSteps(features: number[], kind: number, value: number, steps: readonly number[], base = 0): void {
  for (let i = 0; i < steps.length && value >= steps[i]; i++) features.push(clue(kind, base + i));
}
