import { formatCount } from "@/lib/format";
import type { Prediction } from "@/lib/pipeline/prediction";
import { ModelError } from "@/lib/providers/model-error";

/**
 * Throws if the calls for most documents were refused, declined or timed out. An accuracy would then describe the endpoint on that
 * day, and not the config. The fault is `refused`, which the config's own settings may have caused, or else `down`.
 */
export function checkAnswered(predictions: Prediction[]): void {
  const unanswered = predictions.filter(
    ({ fault }) => fault === "refused" || fault === "declined" || fault === "timeout",
  );
  if (unanswered.length <= predictions.length / 2) return;
  const [{ fault, failure }] = unanswered;
  throw new ModelError(
    fault === "timeout" ? "down" : "refused",
    `No answer came for ${unanswered.length} of ${formatCount(predictions.length, "document")}, so no score is kept. ${failure}`,
  );
}
