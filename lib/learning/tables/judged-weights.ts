import type { Sense } from "@/lib/learning/features/sense";
import type { Concept } from "@/lib/learning/lexicon/lexicon";
import { ROLE } from "./arithmetic";
import { feature, headingSymbol, wrapFeature } from "./features";
import { SORT } from "./grid";
import { linesCovered, SPARE_TEXT } from "./guided-text-features";
import { RUN, SUMMARY } from "./summaries";

// Weights set by judgement. They say what generated tables cannot show, and steady the trained weights in layouts unlike those.

export type JudgedWeight = [feature: number, weight: number];

export const SIGNS: JudgedWeight[] = [
  [feature("negated"), -1.5],
  [feature("negated among signs", true), -3],
  [feature("negated with balance", ROLE.change), -2],
  [feature("negated with balance", ROLE.change | ROLE.fall), 3],
  [feature("negated side", -1), 5],
  [feature("negated side", 1), -2],
  ...["d", "s"].map((mark): JudgedWeight => [feature("negated before", headingSymbol(mark)), 3]),
];

export const CHOICES: JudgedWeight[] = [
  [feature("choice printed"), 3],
  [feature("choice meant"), 2.5],
  [feature("blank"), 1],
];

export const ANY_CELL: JudgedWeight[] = [
  [feature("heading match", 1), 1.5],
  [feature("heading match", 2), 2.5],
  [feature("caption match", 2), 2],
  [feature("off the line", true), -1.5],
  [feature("other page"), -2.5],
  [feature("in prose"), -2],
  [feature("carried"), -2],
  [feature("blank filled", 2, true), -1.5],
  [feature("blank filled", 3, true), -3],
];

export const TEXT: JudgedWeight[] = [
  ...[3, 4, 5].flatMap((gap): JudgedWeight[] => [
    [feature("gap before", gap), 1.2],
    [feature("gap after", gap), 1.2],
  ]),
  [feature("at heading", true, false), 0.8],
  [feature("next edge", 3, true), 1],
  [feature("next follows gaps", 3), 0.7],
  [feature("sort after", SORT.decimal, false), 0.7],
  [feature("sort after", SORT.date, false), 1.2],
  [feature("sort before", SORT.date, false), 0.7],
  [feature("crosses gap", 1), -1],
  [feature("fills column", true, true), 2],
  [feature("share of wording", 3, false), 2],
  [feature("takes line", 0, -1), -1.5],
  [feature("spans columns", true), -3.5],
  [feature("whole cell", true, true), 1.5],
  [feature("whole cell", false, false), -0.5],
  [feature("next opens column", true), 1.5],
  [feature("crosses column", 1), -1.5],
  [feature("crosses column", 2), -2.5],
  [feature("crosses unmarked", true), -1.5],
  [feature("holds value", true), -3],
  [feature("is caption"), -3],
  [feature("cuts repeated"), -4],
  [feature("blank"), 4],
  [linesCovered(-1, -1, SPARE_TEXT.above, false), 4],
  [linesCovered(1, 1, SPARE_TEXT.below, false), 2],
  ...[true, false].map((isWorded): JudgedWeight => [linesCovered(0, 1, SPARE_TEXT.above, isWorded), -2]),
  [linesCovered(-1, 1, SPARE_TEXT.above, false), -2],
  [wrapFeature(false, "wrap", true, true), 1],
  [wrapFeature(false, "wrap", true, false), -2],
  [wrapFeature(false, "wrap", false, true), -1],
  [wrapFeature(false, "wrap", false, false), -3],
  [wrapFeature(false, "wrap size", 0), -2],
  [wrapFeature(false, "wrap spacing", 2), -0.7],
  ...[true, false].map((isInColumn): JudgedWeight => [feature("takes busy line", 2, isInColumn), -4]),
];

const isAbout = ({ parts }: Sense, ...concepts: Concept[]) =>
  parts.some(({ concept }) => concept && concepts.includes(concept));

export function dateWeights(sense: Sense): JudgedWeight[] {
  const isEnd = isAbout(sense, "end", "to");
  return [
    [feature("nth", SORT.date, Number(isEnd)), 1],
    [feature("range", !isEnd, isEnd), isAbout(sense, "start", "from", "end", "to") ? 4 : 0],
    [feature("blank"), Number(isEnd)],
  ];
}

export function numberWeights(sense: Sense): JudgedWeight[] {
  const sort = isAbout(sense, "quantity") ? SORT.integer : SORT.decimal;
  return [
    [feature("blank"), 1],
    [feature("start sort", sort), 0.8],
    [feature("is part", true), -2],
    [feature("on summary", true, true), -4],
    [feature("role", ROLE.factor), isAbout(sense, "quantity") ? 2 : 0],
    [feature("counts rows", true), isAbout(sense, "position", "identifier") ? 0 : -4],
    [feature("role", ROLE.balance), isAbout(sense, "balance") ? 2 : 0],
  ];
}

export const placerWeights = (sense: Sense): JudgedWeight[] => [
  ...[1, 2, 3, 4].map((step): JudgedWeight => [feature("match", step), 1]),
  ...[0, 1, 2].map((understood): JudgedWeight => [feature("no column", understood), understood / 2]),
  [feature("column counts up"), isAbout(sense, "position") ? 0 : -3],
  [feature("left over", 2), 1.5],
  [feature("column of latest year", !isAbout(sense, "previous")), 2.5],
];

export const ROWS: JudgedWeight[] = [
  [feature("role", ROLE.product), 1.5],
  [feature("role", ROLE.addsUp), 1],
  [feature("role", ROLE.balance), 1],
  [feature("role", ROLE.sum), -1],
  [feature("in head"), -2],
  ...[RUN.sum, RUN.after].map((role): JudgedWeight => [feature("run", role, false), -2]),
  [feature("under title", 2, true), 2],
  [feature("under title", 0, true), -1],
  [feature("is prose", true), -1],
  [feature("opens table", true), 1],
  [feature("summary", SUMMARY.totals), -2.5],
  [feature("numbered", true), 0.5],
  [feature("phrases", 1), -2],
  [feature("row filled", 3), 1],
  [feature("table titled", 1, true), -3],
  [feature("table of other things", true), -1.5],
  ...[1, 2, 3].map((step): JudgedWeight => [feature("table behind", step), -0.8]),
];
