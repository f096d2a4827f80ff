import type { LearnerSettings } from "@/lib/config/learner-settings";
import { conceptsOf, LEXICON } from "@/lib/learning/features/lexicon";
import type { Naming } from "@/lib/learning/features/names";
import type { CandidateType } from "@/lib/learning/spans/candidates";
import { readQuantity } from "@/lib/learning/spans/locate";
import { SHORT_TOKENS } from "@/lib/learning/spans/text-spans";
import type { ValueField } from "@/lib/schema/schema";
import { inferKind } from "@/lib/values/infer-kind";
import type { Scalar } from "@/lib/values/json";
import { KINDS, soughtAs } from "@/lib/values/kinds/kinds";

type ReadAs = Exclude<CandidateType["as"], "kind">;

/** A word for a date anywhere in the name decides. Else the last telling word does, as in "tax id" and "order total". */
function guessFromName({ name }: Naming): ReadAs {
  const isRangeEnd = name.length > 1 && name.at(-1) === "to" && !/^(bill|ship|sold|remit|pay)/.test(name[0]);
  const holds = conceptsOf(name.filter((stem) => stem !== "to")).flatMap((concept) => LEXICON[concept].holds ?? []);
  return isRangeEnd || holds.includes("date") ? "date" : (holds.at(-1) ?? "text");
}

const wordsIn = (text: string) => text.split(/[\s_]+/).filter(Boolean);

/** Whether a label begins or ends with a word in lower case, or has three in a row. */
const isLikeProse = (words: string[]) =>
  /^a|a$|aaa/.test(words.map((word) => (/^\p{Ll}/u.test(word) ? "a" : "A")).join(""));

function inferFromLabels(labels: Scalar[]): ReadAs {
  const kind = inferKind(labels);
  if (kind === "date") return kind;
  if (kind === "amount" || kind === "number") return "number";
  const nearlyAll = (holds: (text: string) => unknown) =>
    labels.map(String).filter(holds).length >= 0.9 * labels.length;
  if (nearlyAll(readQuantity)) return "quantity";
  return nearlyAll((text) => /\d/.test(text) && wordsIn(text).length <= 2 && !/^\p{L}{4,} /u.test(text))
    ? "code"
    : "text";
}

/** Limits come in few sizes, so that fields and folds share their candidates. */
export function chooseCandidateType(options: {
  field: ValueField;
  naming: Naming;
  labels: Scalar[];
  settings: LearnerSettings;
}): CandidateType {
  const { field, naming, labels, settings } = options;
  const sought = soughtAs(field);
  // Other candidates would not be converted, so readAs does not apply.
  if (sought === "kind") return { as: sought, kind: field.kind, converts: KINDS[field.kind].converts(field) };
  const declared = sought === "choice" ? null : sought;
  const as = settings.readAs ?? declared ?? (labels.length > 0 ? inferFromLabels(labels) : guessFromName(naming));
  const words = labels.map((label) => wordsIn(String(label)));
  const longest = Math.max(0, ...words.map(({ length }) => length));
  if (as === "code") return { as, words: longest > 1 ? 3 : 1 };
  if (as !== "text") return { as };
  const long = longest > 8 || conceptsOf(naming.name).includes("address");
  const lowerCase = words.some(isLikeProse);
  if (longest > 28) return { as, tokens: 32 * Math.ceil(longest / 24), lines: 12, lowerCase };
  return { as, tokens: long ? 40 : SHORT_TOKENS, lines: long ? 6 : 3, lowerCase };
}
