import { words } from "es-toolkit";
import { type Concept, conceptsOf, LEXICON, SUMMARY_WORDS } from "@/lib/learning/features/lexicon";
import { stemsIn } from "@/lib/learning/features/names";
import type { Ranker } from "@/lib/learning/ranker/rank";
import type { ValueField } from "@/lib/schema/schema";
import { foldText } from "@/lib/values/text";
import { ROLE } from "./arithmetic";
import type { Column } from "./columns";
import { feature, headingSymbol, wrapFeature } from "./features";
import { SORT } from "./grid";

type PriorWeight = [feature: number, weight: number];

const wordsOf = (text = "") => words(text).map(foldText).filter(Boolean);

/** How strongly each heading word suggests a field. */
function headingWeights({ name, description }: ValueField): Map<number, number> {
  const weights = new Map<number, number>();
  const suggest = (word: string, weight: number) => {
    const symbol = headingSymbol(word);
    weights.set(symbol, Math.max(weight, weights.get(symbol) ?? 0));
  };
  for (const word of wordsOf(description)) if (word.length > 3) suggest(word, 0.7);
  for (const word of wordsOf(name)) {
    suggest(word, 3);
    for (const length of [2, 3]) suggest(word.slice(0, length), 1.2);
  }
  for (const concept of conceptsOf(stemsIn(name))) for (const word of LEXICON[concept].headings) suggest(word, 1.8);
  return weights;
}

function rankerOf(prior: PriorWeight[]): Ranker {
  const weights = new Map<number, number>();
  for (const [id, weight] of prior) weights.set(id, (weights.get(id) ?? 0) + weight);
  return { features: [...weights.keys()], weights: [...weights.values()] };
}

const TEXT_PRIOR: PriorWeight[] = [
  ...[3, 4, 5].flatMap((gap): PriorWeight[] => [
    [feature("gap before", gap), 1.2],
    [feature("gap after", gap), 1.2],
  ]),
  [feature("at heading", true, false), 0.8],
  [feature("at heading", true, true), 0.3],
  [feature("next edge", 3, true), 1],
  [feature("next follows gaps", 3), 0.7],
  [feature("sort after", SORT.decimal, false), 0.7],
  [feature("sort before", SORT.date, false), 0.7],
  [feature("crosses gap", 1), -3],
  [feature("spans columns", true), -3.5],
  [feature("whole cell", true, true), 1.5],
  [feature("whole cell", false, false), -0.5],
  [feature("next opens column", true), 1.5],
  [feature("crosses column", 1), -1.5],
  [feature("crosses column", 2), -2.5],
  [feature("crosses unmarked", true), -1.5],
  [feature("holds value", true), -2],
  [feature("is caption"), -3],
  [feature("cuts repeated"), -4],
  [feature("blank"), 4],
  [wrapFeature(false, "wrap", true, true), 1],
  [wrapFeature(false, "wrap", true, false), -2],
  [wrapFeature(false, "wrap", false, true), -2],
  [wrapFeature(false, "wrap", false, false), -3],
  [wrapFeature(false, "wrap size", 0), -2],
  [wrapFeature(false, "wrap room", 2), -0.7],
  [wrapFeature(false, "wrap spacing", 2), -0.7],
];

const SIGN_PRIOR: PriorWeight[] = [
  [feature("negated"), -1.5],
  [feature("negated among signs", true), -3],
  [feature("negated with balance", ROLE.change), -2],
  [feature("negated with balance", ROLE.change | ROLE.fall), 3],
  ...LEXICON.debit.headings.map((word): PriorWeight => [feature("negated under", headingSymbol(word)), 3]),
  ...LEXICON.credit.headings.map((word): PriorWeight => [feature("negated under", headingSymbol(word)), -2]),
  ...["d", "s"].map((mark): PriorWeight => [feature("negated before", headingSymbol(mark)), 3]),
];

function priorByMeaning(field: ValueField, column: Column): PriorWeight[] {
  const named = conceptsOf(stemsIn(field.name));
  const means = (...concepts: Concept[]) => concepts.some((concept) => named.includes(concept));
  if (column.kind === "text")
    return [...TEXT_PRIOR, [means("identifier") ? feature("start sort", SORT.code) : feature("holds word", true), 0.7]];
  if (column.kind === "date")
    return [
      [feature("nth", SORT.date, means("end") ? 1 : 0), 1],
      [feature("range", !means("end"), means("end")), means("start", "end") ? 3 : 0],
      [feature("blank"), means("end") ? 1 : 0],
    ];
  const sort = means("quantity") || field.type === "integer" ? SORT.integer : SORT.decimal;
  const prior: PriorWeight[] = [
    ...SIGN_PRIOR,
    [feature("blank"), 1],
    [feature("start sort", sort), 0.8],
    [feature("is part", true), -2],
    [feature("sort before", SORT.word, false), -1.5],
  ];
  if (means("quantity", "price"))
    prior.push([feature("role", ROLE.factor, sort), 2], [feature("role", ROLE.product), -2]);
  else if (means("balance")) prior.push([feature("role", ROLE.balance), 2]);
  else if (means("total", "subtotal"))
    prior.push(
      [feature("role", ROLE.product), 2],
      [feature("role", ROLE.addsUp), 1],
      [feature("role", ROLE.change), 1.5],
    );
  return prior;
}

/** What is believed of a table's rows and cells from the names of its columns alone. */
export function priorsOf(fields: ValueField[], columns: Column[]): { rows: Ranker; cells: Ranker[] } {
  const headings = fields.map(headingWeights);
  const cells = columns.map((column, at) => {
    if (column.kind === "choice")
      return rankerOf([
        [feature("choice printed"), 3],
        [feature("blank"), 1],
      ]);
    const others = headings.filter((_, other) => other !== at && columns[other].kind === column.kind);
    const own = [...headings[at]].flatMap(([symbol, weight]): PriorWeight[] => {
      // A word that suits another column as well cannot tell the two apart.
      const shared = others.some((other) => (other.get(symbol) ?? 0) >= weight);
      const strength = shared ? weight / 2.5 : weight;
      return [
        [feature("heading", symbol), strength],
        [feature("centred heading", symbol), strength],
        [feature("blank beside", symbol), -strength / 2],
      ];
    });
    return rankerOf([
      ...own,
      ...priorByMeaning(fields[at], column),
      [feature("off the line", true), -2],
      [feature("other page"), -2.5],
      [feature("in prose"), -2],
      [feature("carried"), column.isAlwaysFilled ? 0 : -3],
      [feature("blank"), column.isAlwaysFilled ? -1.5 : 0],
    ]);
  });

  const sorts = { text: [SORT.code], choice: [SORT.code], date: [SORT.date], number: [SORT.integer, SORT.decimal] };
  const under = new Map<number, number>();
  for (const [at, { kind }] of columns.entries())
    for (const [symbol, weight] of headings[at])
      for (const sort of sorts[kind])
        under.set(
          feature("under", symbol, sort),
          Math.max(weight / 2.5, under.get(feature("under", symbol, sort)) ?? 0),
        );
  const has = (kind: Column["kind"]) => columns.some((column) => column.kind === kind);
  const rows = rankerOf([
    ...under,
    [feature("row"), -3.5],
    [feature("holds", SORT.date, false), has("date") ? -1 : 0],
    [feature("holds", SORT.decimal, false), has("number") ? -1.5 : 0],
    [feature("role", ROLE.product), 1.5],
    [feature("role", ROLE.addsUp), 1],
    [feature("role", ROLE.balance), 1],
    [feature("role", ROLE.sum), -1],
    [feature("is headings", true), has("date") || has("number") ? -3 : -1.5],
    [feature("is prose", true), -1],
    [feature("opens table", true), 1.5],
    [feature("inner", true), -2],
    [feature("like opener", 0), -1],
    [feature("like opener", 1), -0.5],
    [feature("numbered", true), 0.5],
    [feature("has caption", true), -1],
    [feature("phrases", 1), -3],
    [feature("phrases", 2), columns.length > 2 ? -1.5 : 0],
    [feature("peers", 0), -0.5],
    ...[-2, -1, 0, 0.5, 1].map((weight, fit): PriorWeight => [feature("fit", fit), weight]),
    [feature("fit", -1), -2],
    [feature("filled", 0), -1],
    [feature("filled", 3), 0.5],
    ...SUMMARY_WORDS.map((word): PriorWeight => [feature("word", headingSymbol(word)), -1.5]),
  ]);
  return { rows, cells };
}
