import { Badge } from "@/components/ui/badge";
import type { Tone } from "@/components/ui/tone";
import { formatPercent } from "@/lib/format";
import type { Cell } from "@/lib/scoring/score";
import { isBlank, type Scalar } from "@/lib/values/json";

export const OUTCOMES: Record<Cell["outcome"], { label: string; tone: Tone; meaning: string }> = {
  wrong: { label: "Wrong", tone: "wrong", meaning: "The config gave another value than the label." },
  missing: { label: "Missing", tone: "wrong", meaning: "The label has a value, and the config gave none." },
  invented: { label: "Invented", tone: "wrong", meaning: "The config gave a value where the label has none." },
  format: { label: "Format only", tone: "doubt", meaning: "The same value, written another way." },
  failed: {
    label: "Failed",
    tone: "wrong",
    meaning: "The document gave no result, so all of its values count as wrong.",
  },
  right: { label: "Right", tone: "good", meaning: "The config's value agrees with the label." },
};

export function OutcomeBadge({ outcome, credit }: Pick<Cell, "outcome" | "credit">) {
  if (outcome !== "right" && credit) return <Badge tone="doubt">{formatPercent(credit)} right</Badge>;
  return <Badge tone={OUTCOMES[outcome].tone}>{OUTCOMES[outcome].label}</Badge>;
}

/** A value character for character: spaces and line breaks can be all that is wrong with it. */
export function ValueText({ value }: { value: Scalar }) {
  if (isBlank(value)) return <span className="text-muted italic">nothing</span>;
  return <span className="wrap-anywhere whitespace-pre-wrap">{String(value).replaceAll("\n", "↵\n")}</span>;
}

/** Such as `line_items[].amount, row 3`. An answer goes by its question. */
export function placeOf({ field, expectedAt, actualAt, question }: Cell): string {
  if (question) return question;
  const index = field.includes("[]")
    ? (expectedAt ?? actualAt)?.split("/").findLast((step) => /^\d+$/.test(step))
    : undefined;
  if (index === undefined) return field;
  return `${field}, ${expectedAt === null ? "extra row" : `row ${Number(index) + 1}`}`;
}
