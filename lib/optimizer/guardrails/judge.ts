import type { Brief } from "@/lib/optimizer/brief";
import { type Decision, decide } from "@/lib/optimizer/decide";
import type { Measurement } from "@/lib/optimizer/measure";
import { excessOf } from "./ceilings";
import { fallenSegment } from "./segments";

/** Among configs that are all over a ceiling, one has to be this much nearer to win on that alone. */
const NEARER = 0.95;

/** Whether to keep an edit: the ceilings come first, then accuracy, then the segments. Both sides cover the same documents. */
export function judge(options: {
  brief: Brief;
  before: Measurement;
  after: Measurement;
  evidence?: number;
  /** Guesses from names alone are right by luck, so no segment has a claim to what they scored. */
  fromNames?: boolean;
}): Decision {
  const { brief, before, after } = options;
  const [was, is] = [excessOf(brief, before), excessOf(brief, after)];
  if (is && (!was || is.times * NEARER > was.times))
    return { kept: false, verdict: `Over the ceiling: it ${is.text}.` };
  if (was && !is) return { kept: true, verdict: "The first config within the ceilings." };
  if (was && is && is.times < was.times * NEARER) return { kept: true, verdict: `Nearer the ceiling: it ${is.text}.` };

  const decision = decide(options);
  const fallen = decision.kept && !options.fromNames && fallenSegment(brief, before, after);
  return fallen ? { kept: false, verdict: `A segment pays for the gain: ${fallen}.` } : decision;
}
