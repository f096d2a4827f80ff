import type { FieldFeature } from "@/lib/learning/registry/registry";

const steps = (name: FieldFeature, ...weights: number[]) =>
  weights.map((weight, step): [FieldFeature, number, number] => [name, weight, step]);

/** What the passage around a value is worth before any label is seen, as log odds. These are set by judgement. */
export const PROSE_WEIGHTS: [name: FieldFeature, weight: number, value?: number][] = [
  ["expected.starts", 1],
  ["expected.ends", 1],
  ["expected.is", 2],
  ["expected.isNotListed", -3],
  ["expected.isAnother", -4],
  ["topic.none", 3],
  ["passage.endOfList", 1],
  ["expected.isNot", -1],
  ...steps("passage.early", 0.2, 0.2, 0.2, 0.2),
  ...steps("passage.named", 0.7, 0.7, 0.4),
  ...steps("passage.described", 0.3, 0.3, 0.3),
  ...steps("passage.headed", 0.6, 0.3, 0.3),
  ...steps("passage.namedBefore", 0.3, 0.3, 0.3),
  ["passage.best", 1.3],
  ["passage.soughtBefore", 0.4],
  ["passage.soughtAfter", 0.4],
  ...steps("definition.named", 0.5, 1.5, 2.5),
  ...steps("definition.uses", 0.3, 0.4, 0.5),
  ["definition.ofAnother", -4],
  ["topic.stated", 1.5],
  ["topic.unstated", -2.5],
  ["topic.firstStated", 2],
  ["topic.unlike", -2],
  ["topic.heading", 1],
  ["topic.before", 2.5],
  ["topic.apart", 2],
  ["topic.notBefore", -3],
  ["topic.after", 2],
  ["topic.notAfter", -3],
  ["role.fitting", 2.5],
  ["role.unfitting", -1],
  ["list.joined", 3],
  ["list.item", 1.5],
  ["list.partOfItem", -3],
  ["list.severalItems", -5],
  ...steps("list.named", 2, 2.5, 3),
];
