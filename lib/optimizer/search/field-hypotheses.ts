import { fieldPatch } from "@/lib/config/patch";
import type { FieldDiagnosis, Hypothesis } from "./diagnosis";

/** What might mend one learned target's errors. */
export async function fieldHypotheses({ target, cells, errors }: FieldDiagnosis): Promise<Hypothesis[]> {
  if (errors.length < cells.length / 2) return [];
  return [
    {
      key: `${target.path}: names`,
      title: `Find ${target.path} by its name again`,
      reason: `What was learned gets ${errors.length} of ${cells.length} values wrong: its labels may be too few or too varied to learn from.`,
      patch: fieldPatch(target.path, { method: "names" }),
      promise: 0.1,
    },
  ];
}
