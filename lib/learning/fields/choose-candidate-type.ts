import { findKey } from "es-toolkit";
import type { LearnerSettings } from "@/lib/config/learner-settings";
import { expectedKinds } from "@/lib/learning/features/prose/cues";
import type { Sense } from "@/lib/learning/features/sense";
import type { Holds } from "@/lib/learning/lexicon/concept";
import type { Candidates, CandidateType } from "@/lib/learning/spans/candidates";
import { isTimeUnit } from "@/lib/learning/spans/entities/durations";
import { kindsOf } from "@/lib/learning/spans/entities/entities";
import type { EntityKind } from "@/lib/learning/spans/entities/entity";
import { readQuantity } from "@/lib/learning/spans/locate";
import { spanText } from "@/lib/learning/spans/span";
import { SHORT_TOKENS } from "@/lib/learning/spans/text-spans";
import { readPrintedDate } from "@/lib/learning/spans/value-spans";
import type { ValueField } from "@/lib/schema/schema";
import { isCurrency } from "@/lib/values/currencies";
import { inferKind } from "@/lib/values/infer-kind";
import type { Scalar } from "@/lib/values/json";
import { KINDS, soughtAs } from "@/lib/values/kinds/kinds";

type ReadAs = Exclude<CandidateType["as"], "kind">;

/** What can be meant by each sort of candidate, and first what is meant where nothing else tells. */
const HELD_AS: Record<ReadAs, Holds[]> = {
  date: ["date"],
  number: ["money", "number", "percent"],
  code: ["code", "time", "phone", "iban", "taxId", "postcode"],
  currency: ["currency"],
  quantity: ["duration"],
  text: ["text"],
};

const readAsFor = (holds: Holds) => findKey(HELD_AS, (all) => all.includes(holds)) ?? "text";

const ENOUGH_LABELS = 10;

const wordsIn = (text: string) => text.split(/[\s_]+/).filter(Boolean);

/** Whether a label begins or ends with a word in lower case, or has three in a row. */
const isLikeProse = (words: string[]) =>
  /^a|a$|aaa/.test(words.map((word) => (/^\p{Ll}/u.test(word) ? "a" : "A")).join(""));

function inferFromLabels(labels: Scalar[], holds: Holds): ReadAs {
  const kind = inferKind(labels);
  // The first labels of a date may all be words such as “never”.
  const areFewWords = labels.length < 3 && !/\d/.test(labels.join());
  if (kind === "date" || (holds === "date" && (labels.some((label) => readPrintedDate(String(label))) || areFewWords)))
    return "date";
  // A few labels can all happen to look like numbers or codes.
  if (
    holds !== "text" &&
    holds !== "title" &&
    readAsFor(holds) === "text" &&
    labels.length < ENOUGH_LABELS &&
    kind === "text"
  )
    return "text";
  if (kind === "amount" || kind === "number") return "number";
  const nearlyAll = (test: (text: string) => unknown) => labels.map(String).filter(test).length >= 0.9 * labels.length;
  if (nearlyAll(isCurrency)) return "currency";
  if (holds === "address" || holds === "street") return "text";
  if (holds !== "code" && readAsFor(holds) === "code" && nearlyAll((text) => /\d/.test(text))) return "code";
  if (nearlyAll(readQuantity)) return "quantity";
  return nearlyAll((text) => /\d/.test(text) && wordsIn(text).length <= 2 && !/^\p{L}{4,} /u.test(text))
    ? "code"
    : "text";
}

/** Limits come in few sizes, so that fields and folds share their candidates. */
export function chooseCandidateType(options: {
  field: ValueField;
  naming: Sense;
  labels: Scalar[];
  settings: LearnerSettings;
  isList?: boolean;
}): CandidateType {
  const { field, naming, labels, settings } = options;
  const { holds, parts, quoted } = naming;
  const sought = soughtAs(field);
  // Other candidates would not be converted, so readAs does not apply.
  if (sought === "kind") return { as: sought, kind: field.kind, converts: KINDS[field.kind].converts(field) };
  const declared = sought === "choice" ? null : sought;
  // A duration is reworded, which labels that are plain text do not want.
  const kinds = expectedKinds(naming).filter((kind) => kind !== "duration" || labels.length === 0);
  const unlabelled = kinds.length > 0 && readAsFor(holds) !== "number" ? "text" : readAsFor(holds);
  const as = settings.readAs ?? declared ?? (labels.length > 0 ? inferFromLabels(labels, holds) : unlabelled);
  const inLists = options.isList ? { inLists: true as const } : {};
  const words = labels.map((label) => wordsIn(String(label)));
  const longest = Math.max(0, ...words.map(({ length }) => length));
  const isOneWord = holds === "code" && longest === 1 && labels.length >= ENOUGH_LABELS;
  const isGrouped =
    holds === "iban" || holds === "phone" || parts.some(({ concept }) => concept === "account" || concept === "card");
  if (as === "code") return { as, words: isGrouped ? 9 : isOneWord ? 1 : 3, loose: true, ...inLists };
  if (as === "quantity" && labels.every((label) => isTimeUnit(readQuantity(String(label))?.unit ?? "days")))
    return { as, ofTime: true };
  if (as === "currency") {
    const shown = labels.length > 0 ? labels.map(String) : quoted.filter(isCurrency);
    const asSign =
      shown.length === 0 &&
      /symbol|sign\b|as printed/i.test(`${field.name} ${field.description}`) &&
      !/ISO|code/.test(`${field.description}`);
    return { as, asCode: !asSign && (shown.length === 0 || shown.some((text) => /^[A-Z]{3}$/.test(text))) };
  }
  if (as !== "text") return { as };
  const isRemark = labels.length === 0 && parts.some(({ concept }) => concept === "notes" || concept === "description");
  const long = longest > 8 || holds === "address" || isRemark;
  // Entities are candidates whatever their case, so one such label does not open all of a long text.
  const lowerCase =
    words.filter(isLikeProse).length > (kinds.length > 0 ? 0.2 * labels.length : 0) ||
    isRemark ||
    holds === "email" ||
    holds === "url";
  const wholes = { ...(kinds.length > 0 && { kinds }), ...inLists };
  if (longest > 28) return { as, tokens: 32 * Math.ceil(longest / 24), lines: 12, lowerCase, ...wholes };
  return { as, tokens: long ? 40 : SHORT_TOKENS, lines: long ? 6 : 3, lowerCase, loose: true, ...wholes };
}

const BY_ENTITY: [EntityKind, Holds][] = [
  ["organization", "organization"],
  ["person", "person"],
  ["address", "address"],
  ["phone", "phone"],
  ["email", "email"],
  ["url", "url"],
  ["iban", "iban"],
  ["taxNumber", "taxId"],
  ["country", "country"],
  ["region", "region"],
  ["title", "title"],
];

/** What a field holds, given what is looked for. Where its name tells little, what most of its labels are decides. */
export function chooseHolds(
  named: Holds,
  { as }: CandidateType,
  located: { candidates: Candidates; options: number[] }[],
): Holds {
  if (as === "kind") return named;
  const isWords = as === "text" || as === "code";
  const fits = readAsFor(named) === as || (as === "text" && readAsFor(named) === "code");
  if (fits && named !== "text" && named !== "code") return named;
  const mostAre = (test: (candidates: Candidates, option: number) => boolean) =>
    2 * located.filter(({ candidates, options }) => options.some((option) => test(candidates, option))).length >
    located.length;
  const hasCents = ({ doc, spans }: Candidates, option: number) =>
    /[.,]\d\d\b|\p{Sc}/u.test(spanText(doc, spans[option]));
  if (as === "number") return mostAre(hasCents) ? "money" : "number";
  const [, holds] =
    (isWords &&
      BY_ENTITY.find(([kind]) => mostAre(({ doc, spans }, option) => kindsOf(doc, spans[option]).includes(kind)))) ||
    [];
  return holds ?? HELD_AS[as][0];
}
