import type { LearnerSettings, Writing } from "@/lib/config/learner-settings";
import type { Naming } from "@/lib/learning/features/names";
import { spanQuestion } from "@/lib/learning/features/span-question";
import type { Question } from "@/lib/learning/ranker/question";
import type { Ranker } from "@/lib/learning/ranker/rank";
import type { Candidates, Reading } from "@/lib/learning/spans/candidates";
import type { DayOrder } from "@/lib/values/dates";
import { type Memory, memoryFeatures, type Seen } from "./memory";

/** All that was learned about a single value or a list of plain values. */
export type FieldModel = {
  naming: Naming;
  reading: Reading;
  ranker: Ranker;
  /** For a list, the most items that a label had. */
  longestList: number | null;
  asNumber: boolean;
  writing: Writing;
  dayOrder: DayOrder | null;
  seen: Seen;
  spelling: NonNullable<LearnerSettings["spelling"]>;
  blanks: NonNullable<LearnerSettings["blanks"]>;
  /** How many labelled values there were, and how many of them were found in their documents. */
  labels: number;
  located: number;
  /** The clues that most often spoke for the labelled values, in words. */
  clues: string[];
};

export function fieldQuestion(
  candidates: Candidates,
  naming: Naming,
  memory: Memory,
  own?: string[],
): Required<Question> {
  const question = spanQuestion(candidates, naming);
  if (memory.entries.length === 0) return question;
  const remembered = memoryFeatures(memory, candidates, own);
  const closerLook = (option: number) =>
    option === question.none ? question.closerLook(option) : question.closerLook(option).concat(remembered(option));
  return { ...question, closerLook };
}
