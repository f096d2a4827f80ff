import { countBy, sortBy } from "es-toolkit";
import type { Progress } from "@/lib/labels/progress";

type Waiting = { progress: Progress; layout: number | null; confidence: number | null };

export type QueueReason = "started" | "new-layout" | "low-confidence" | null;

const LOW_CONFIDENCE = 0.7;

export const isDoubtful = ({ confidence }: { confidence?: number | null }): boolean =>
  (confidence ?? 1) < LOW_CONFIDENCE;

/**
 * The documents still to label, those that will teach most first: what someone has started, then one of each layout
 * that nothing has been learned from (the commonest first), then the drafts of least confidence.
 */
export function inTeachingOrder<Document extends Waiting>(documents: Document[]) {
  const isOpen = ({ progress }: Waiting) => progress === "unlabelled" || progress === "started";
  const sizes = countBy(documents, ({ layout }) => layout ?? 0);
  const covered = new Set(documents.filter(({ progress }) => progress !== "unlabelled").map(({ layout }) => layout));

  const ranked = sortBy(documents.filter(isOpen), [({ confidence }) => confidence ?? 1]).map((document) => {
    const { progress, layout } = document;
    const queued = (reason: QueueReason, rank: number) => ({ ...document, reason, rank });
    if (progress === "started") return queued("started", Number.NEGATIVE_INFINITY);
    if (layout === null || covered.has(layout)) return queued(isDoubtful(document) ? "low-confidence" : null, 0);
    covered.add(layout);
    return queued("new-layout", -sizes[layout]);
  });
  return sortBy(ranked, ["rank"]);
}
