import type { ReviewRule } from "@/lib/config/review-settings";
import { storedProject } from "./projects";

/** A rule as a batch stores it. */
export type StoredRule = { maxError: number; threshold: number | null };

export const ruleOf = ({ maxError, threshold }: StoredRule): ReviewRule =>
  threshold === null ? { maxError } : { maxError, threshold };

/** What a project sends to review now. */
export async function reviewRuleOf(projectId: string): Promise<ReviewRule> {
  const { maxError, reviewThreshold } = await storedProject(projectId);
  return ruleOf({ maxError, threshold: reviewThreshold });
}
