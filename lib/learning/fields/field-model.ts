import { memoize } from "es-toolkit";
import type { LearnerSettings, Writing } from "@/lib/config/learner-settings";
import type { Naming } from "@/lib/learning/features/names";
import { spanQuestion } from "@/lib/learning/features/span-question";
import type { Conventions } from "@/lib/learning/notation/conventions";
import type { Question } from "@/lib/learning/ranker/question";
import type { Ranker } from "@/lib/learning/ranker/rank";
import type { Candidates, Reading } from "@/lib/learning/spans/candidates";
import type { DayOrder } from "@/lib/values/dates";
import type { Customs } from "./customs";
import { type FixedWords, fixedWordFeatures } from "./fixed-words";
import { type Neighbour, type Precedent, pushPrecedentFeatures } from "./precedents";
import { labelWordTest, type Seen, seenValueFeatures } from "./seen-values";

/** What is remembered of the labelled documents themselves. */
export type Memory = { seen: Seen; fixedWords: FixedWords; precedents: Precedent[] };

/** All that was learned about a single value or a list of plain values. */
export type FieldModel = {
  naming: Naming;
  reading: Reading;
  ranker: Ranker;
  memory: Memory;
  /** For a list, the odds that the labels give to having one more item, by how many it has, against the usual odds. */
  growth: number[] | null;
  asNumber: boolean;
  writing: Writing;
  dayOrder: DayOrder | null;
  conventions?: Conventions;
  customs?: Customs;
  spelling: NonNullable<LearnerSettings["spelling"]>;
  /** Of the chance that no candidate is right, the share that means a blank and not a value that was misread. */
  blankShare: number;
  /** What that share is multiplied by before it is set against the best candidate's chance. */
  blankBias: number;
  /** How many labelled values there were, and how many of them were found in their documents. */
  labels: number;
  located: number;
  /** The clues that most often spoke for the labelled values, in words. */
  clues: string[];
};

/** `own` are the labels of a document that is being learned from: memory must tell it only of the others. */
export function fieldQuestion(options: {
  candidates: Candidates;
  naming: Naming;
  memory: Memory;
  neighbours: Neighbour[];
  own?: string[];
}): Required<Question> {
  const { candidates, naming, memory, neighbours, own } = options;
  const question = spanQuestion(candidates, naming);
  const pushSeen = seenValueFeatures(memory.seen, candidates, own ?? []);
  const pushFixed = fixedWordFeatures(
    memory.fixedWords,
    candidates.sheet,
    own !== undefined,
    labelWordTest(memory.seen, own ?? []),
  );
  const closerLook = memoize((option: number) => {
    const features = question.closerLook(option).slice();
    pushPrecedentFeatures(neighbours, candidates, option, features);
    if (option !== question.none && memory.seen.length > 0) {
      pushSeen(option, features);
      if (candidates.reading.as === "text") pushFixed(candidates.spans[option], features);
    }
    return features;
  });
  return { ...question, closerLook };
}
