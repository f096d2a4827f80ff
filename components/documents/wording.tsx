import { Badge } from "@/components/ui/badge";
import type { Progress } from "@/lib/labels/progress";

export const SPLIT_NAMES = { eval: "Tuning set", test: "Held-out test set" };

export const PROGRESS_NAMES = {
  unlabelled: "Not labelled",
  started: "Started",
  unclear: "Needs clarification",
  done: "Labelled",
};

const TONES = { unlabelled: "neutral", started: "accent", unclear: "doubt", done: "good" } as const;

export const ProgressBadge = ({ progress }: { progress: Progress }) => (
  <Badge tone={TONES[progress]}>{PROGRESS_NAMES[progress]}</Badge>
);
