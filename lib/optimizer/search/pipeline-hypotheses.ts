import { targetsOf } from "@/lib/schema/targets";
import type { Diagnosis, Hypothesis } from "./diagnosis";

/** What might help every field at once. */
export function pipelineHypotheses({ config, documents, cells, errors }: Diagnosis): Hypothesis[] {
  if (config.extract.method !== "names" || targetsOf(config.schema).length === 0) return [];
  return [
    {
      key: "learn",
      title: "Learn every field from the labels",
      reason: `Names alone get ${errors.length} of ${cells.length} values wrong. The ${documents.length} labelled documents show where each value stands and what surrounds it.`,
      patch: { extract: { method: "learned" } },
      promise: Infinity,
      evidence: 0,
    },
  ];
}
