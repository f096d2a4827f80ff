import { both, featuresOf, layerOf, type Query } from "@/lib/learning/ranker/query";
import { tableFeature, valueIn } from "@/lib/learning/registry/registry";
import type { Scalar } from "@/lib/values/json";
import { foldText } from "@/lib/values/text";
import { type CellCandidate, cellsAt, type RowPlace } from "./cells";
import { cellKeys } from "./columns";
import { feature } from "./features";
import type { Grid } from "./grid-types";
import { rowQuery } from "./row-features";

/** Which choice a row makes, by the choice's own name or by anything else on its line. `cells` is where each is named. */
export function choiceQuery(
  grid: Grid,
  place: RowPlace,
  choices: Scalar[],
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
  const describe = (option: number, features: number[]) => {
    features.push(...row.map((each) => tableFeature("choice in row", both(valueIn(each), option))));
    if (cells[option]) features.push(feature("choice printed"));
    if (option === choices.length) features.push(feature("blank"));
  };
  return { size: choices.length + 1, none: choices.length, cells, layers: [layerOf(choices.length + 1, describe)] };
}
