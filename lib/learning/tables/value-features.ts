import { both } from "@/lib/learning/ranker/query";
import type { Span } from "@/lib/learning/spans/span";
import { ROLE, rolesOf } from "./arithmetic";
import type { CellCandidate } from "./cells";
import { feature } from "./features";
import { lineOfToken, SORT } from "./grid";
import type { Grid } from "./grid-types";

/** Whether two dates stand side by side, with at most a dash or a word between them. */
const isRange = (start?: Span, end?: Span) => start !== undefined && end !== undefined && end.first - start.last <= 2;

/** The place of a date or a number among the others on its line, and its part in their sums. */
export function describeValue(grid: Grid, { span, runs }: CellCandidate, features: number[]): void {
  if (!span) return;
  const line = lineOfToken(grid, runs[0][0]);
  const sort = grid.sorts[span.last];
  const alike = (sort === SORT.date ? line.dates : line.numbers).filter(({ last }) => grid.sorts[last] === sort);
  const at = alike.indexOf(span);
  features.push(
    feature("nth", sort, Math.min(at, 3)),
    feature("nth from last", sort, Math.min(alike.length - 1 - at, 3)),
    feature("nth of", both(sort, Math.min(at, 3)), Math.min(alike.length, 4)),
    feature("tokens", runs[0].length),
    feature(
      "is part",
      line.numbers.some((other) => other !== span && other.first <= span.first && other.last >= span.last),
    ),
  );
  if (span.parsed && "number" in span.parsed) features.push(feature("currency", Boolean(span.parsed.number.currency)));
  else features.push(feature("range", isRange(span, alike[at + 1]), isRange(alike[at - 1], span)));
  const roles = sort === SORT.date ? 0 : rolesOf(grid, line, span);
  for (const role of Object.values(ROLE))
    if (roles & role) features.push(feature("role", role), feature("role", role, sort));
}
