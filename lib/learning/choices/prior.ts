import type { Box, Page } from "@/lib/documents/page";
import { hashText } from "@/lib/learning/ranker/query";
import type { Ranker } from "@/lib/learning/ranker/rank";
import { type ChoiceFeature, choiceFeature } from "@/lib/learning/registry/registry";

/** A feature by its name, and for one that holds a word, a place or an answer, that text. */
export type Ground = ChoiceFeature | [name: ChoiceFeature, text: string];

/** One ground for one answer. */
export type Vote = {
  value: string | boolean | null;
  features: Ground[];
  says: string;
  at?: { page: Page; boxes: Box[] };
};

export const featureOf = (ground: Ground): number =>
  typeof ground === "string"
    ? choiceFeature(ground, hashText(ground))
    : choiceFeature(ground[0], hashText(ground.join(" ")));

/** What each general feature is worth before any label is seen, as log odds. */
const WEIGHTS: Partial<Record<ChoiceFeature, number>> = {
  none: 0,
  usual: -2.5,
  "usual, not a member": 3,
  box: -5,
  "box of no known caption": -4,
  word: -4.5,
  "word of a member": 4,
  "caption is the answer": 4,
  "caption is like the answer": 2.5,
  "caption is a choice": 3.5,
  "empty box": -3.5,
  "caption is the name": 8.5,
  "caption is like the name": 5.5,
  "asked on the row": 6,
  "partly asked on the row": 3,
  "asked just above": 4.5,
  "asked above": 3,
  "partly asked above": 2,
  "row asks something else": -2.5,
  "among other answers": -4,
  "on a page of boxes": -1.5,
  silence: 1.5,
  passage: -3,
  "passage after the best": -1.5,
  "passage partly names it": 1.5,
  "passage names it": 3.5,
  "passage partly fits the description": 1,
  "passage fits the description": 1.5,
  "section names it": 1.5,
  "passage mentions the answer": 3,
  "passage lacks the answer": -4,
  "worded as the clause": 5.5,
  "not worded as the clause": -6.5,
  "worded as another clause": -7,
  "headed as the clause": 1,
};

export const PRIOR: Ranker = {
  features: (Object.keys(WEIGHTS) as ChoiceFeature[]).map(featureOf),
  weights: Object.values(WEIGHTS),
};
