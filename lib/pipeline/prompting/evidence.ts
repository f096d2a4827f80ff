import type { Evidence } from "@/lib/documents/page";
import { placedValuesOf } from "@/lib/pipeline/placed-values";
import type { Trace } from "@/lib/pipeline/trace";
import type { Target } from "@/lib/schema/targets";
import { isChoice } from "@/lib/schema/targets";
import { type Json, toPointer } from "@/lib/values/json";

/** A model states no usable confidence, so these stand for what can be checked. The assessment stage replaces them. */
export const CONFIDENCE = { agreed: 0.98, printed: 0.9, unchecked: 0.8, notPrinted: 0.3 };

const NOT_PRINTED = "This value was not found in the document's text.";

/** Evidence for each single value of a target that came without a place, and for the whole of a list. */
export function tracedEvidence(options: {
  target: Target;
  value: Json;
  trace: Trace;
  by: Evidence["by"];
  reason: string;
  /** Values that stand for something other than their own letters, such as a tick. */
  isInferred?: (path: string) => boolean;
}): Record<string, Evidence> {
  const { target, value, trace, by, reason, isInferred } = options;
  const unchecked: Evidence = { confidence: CONFIDENCE.unchecked, page: null, box: null, by, reasons: [reason] };
  const cells = placedValuesOf(target, value).map(({ field, path, steps, value: cell }): [string, Evidence] => {
    const pointer = toPointer(steps);
    const source = trace.sources[pointer];
    if (source) return [pointer, { ...unchecked, ...source, confidence: CONFIDENCE.printed }];
    if (cell === null || isChoice(field) || isInferred?.(path)) return [pointer, unchecked];
    return [pointer, { ...unchecked, confidence: CONFIDENCE.notPrinted, flags: [NOT_PRINTED] }];
  });
  return { "": unchecked, ...Object.fromEntries(cells) };
}
