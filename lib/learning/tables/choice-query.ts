import { conceptsAt } from "@/lib/learning/features/meanings";
import { conceptsIn } from "@/lib/learning/lexicon/lexicon";
import { both, featuresOf, layerOf, type Query } from "@/lib/learning/ranker/query";
import { tableFeature, valueIn } from "@/lib/learning/registry/registry";
import { stemOf } from "@/lib/learning/spans/terms";
import type { Scalar } from "@/lib/values/json";
import { foldText } from "@/lib/values/text";
import { type CellCandidate, cellsAt, type RowPlace } from "./cells";
import { cellKeys } from "./columns";
import { feature } from "./features";
import { numberOf } from "./grid";
import type { Grid, GridLine } from "./grid-types";
import { headingWords, type Placement } from "./placement";
import { rowQuery } from "./row-features";

/** Makes the test of whether a choice is said by a line's words, by the headings and the title over it, or by its sign. */
function meantOn(placement: Placement, line: GridLine): (choice: string) => boolean {
  const { doc } = placement.grid;
  const table = placement.tableOf.get(line);
  const headings = line.numbers.flatMap(({ last }) => headingWords(placement, doc.tokens[last]));
  const words = [...line.tokens, ...headings, ...(table?.title ?? [])];
  const concepts = words.flatMap(({ index }) => conceptsAt(doc)[index]);
  const isNegative = ({ numbers }: GridLine) => numbers.some((span) => numberOf(span) < 0);
  if (table?.sample.some(isNegative)) concepts.push(isNegative(line) ? "debit" : "credit");
  return (choice) => {
    const meanings = conceptsIn(choice);
    const isTranslated = meanings.length > 0 && meanings.every((concept) => concepts.includes(concept));
    return isTranslated || words.some(({ term }) => stemOf(term.folded) === stemOf(foldText(choice)));
  };
}

/** Which choice a row makes, by the choice's own name or by anything else on its line. `cells` is where each is named. */
export function choiceQuery(
  grid: Grid,
  place: RowPlace,
  choices: Scalar[],
  placement?: Placement,
): Query & { cells: (CellCandidate | undefined)[]; none: number } {
  const printed = new Map(
    cellsAt(grid, { ...place, from: place.line.index }, "text")
      .reverse()
      .map((cell) => [cellKeys(cell)[0], cell]),
  );
  const cells = choices.map((choice) => printed.get(foldText(String(choice))));
  const marks = place.line.tokens
    .filter(({ term }) => term.text.length <= 3)
    .map(({ term }) => feature("mark", term.hasDigit ? 0 : term.text.charCodeAt(0), term.symbol));
  const row = [...featuresOf(rowQuery(grid, place.line), 0), ...marks];
  const isMeant = placement ? meantOn(placement, place.line) : () => false;
  const describe = (option: number, features: number[]) => {
    features.push(...row.map((each) => tableFeature("choice in row", both(valueIn(each), option))));
    if (cells[option]) features.push(feature("choice printed"));
    if (option < choices.length && isMeant(String(choices[option]))) features.push(feature("choice meant"));
    if (option === choices.length) features.push(feature("blank"));
  };
  return { size: choices.length + 1, none: choices.length, cells, layers: [layerOf(choices.length + 1, describe)] };
}
