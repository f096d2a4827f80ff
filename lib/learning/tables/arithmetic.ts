import { overlapX } from "@/lib/documents/geometry";
import type { Span } from "@/lib/learning/spans/span";
import { remember } from "@/lib/learning/spans/tokenized-doc";
import { oncePerIndex } from "./features";
import { lineOfToken, nearPeers, numberOf, SORT } from "./grid";
import type { Grid, GridLine } from "./grid-types";

/** The parts that a number can play in its table's sums. */
export const ROLE = { product: 1, factor: 2, balance: 4, change: 8, addsUp: 16, sum: 32, fall: 64 };

const MOST_NUMBERS = 10;
const LINES_OF_A_ROW = 5;
const cents = (value: number) => Math.round(Math.abs(value) * 100);

/** The number on another line that stands in the same column. */
function sameColumn({ doc: { tokens } }: Grid, span: Span, other: GridLine | undefined): Span | undefined {
  return other?.numbers.find(({ last }) => overlapX(tokens[last], tokens[span.last]) > 0);
}

/** The roles of a line's numbers by the line alone, and the numbers just above them. */
const ownRoles = oncePerIndex((grid: Grid, line: GridLine) => {
  const numbers = line.numbers.filter((span) => numberOf(span) !== 0).slice(-MOST_NUMBERS);
  const roles = new Map<Span, number>();
  const give = (role: number, ...spans: Span[]) => {
    for (const span of spans) roles.set(span, (roles.get(span) ?? 0) | role);
  };
  for (const result of numbers) {
    if (grid.sorts[result.last] !== SORT.decimal) continue;
    const others = numbers.filter(({ last }) => last !== result.last);
    for (const [at, a] of others.entries())
      for (const b of others.slice(at + 1)) {
        // Times one, either of two equal amounts could be the product: it is the one to the right.
        const isEarlierCopy = [a, b].some((each) => each.first > result.first && numberOf(each) === numberOf(result));
        if (isEarlierCopy || cents(numberOf(a) * numberOf(b)) !== cents(numberOf(result))) continue;
        give(ROLE.product, result);
        give(ROLE.factor, a, b);
      }
    const above = grid.lines.slice(Math.max(0, line.index - LINES_OF_A_ROW), line.index).reverse();
    const before = above.map((other) => sameColumn(grid, result, other)).find(Boolean);
    const change =
      before && others.find((each) => cents(numberOf(each)) === cents(numberOf(result) - numberOf(before)));
    if (change) {
      give(ROLE.balance, result);
      give(numberOf(result) < numberOf(before) ? ROLE.change | ROLE.fall : ROLE.change, change);
    }
  }
  return roles;
});

/** The amounts of columns that add up to an amount further on, and those sums. */
function findSums(grid: Grid): Map<Span, number> {
  const { tokens } = grid.doc;
  const amountsOn = (line: GridLine) => line.numbers.filter(({ last }) => grid.sorts[last] === SORT.decimal);
  const printed = new Map(grid.lines.flatMap(amountsOn).map((span) => [cents(numberOf(span)), span]));
  const roles = new Map<Span, number>();
  for (const line of grid.lines) {
    if (line.amongPeers > 0 || line.peers.length < 2) continue;
    for (const top of amountsOn(line)) {
      const column = line.peers.flatMap((peer) => sameColumn(grid, top, peer) ?? []);
      const sum = printed.get(cents(column.reduce((total, span) => total + numberOf(span), 0)));
      if (!sum || numberOf(sum) === 0 || lineOfToken(grid, tokens[sum.first]).peers === line.peers) continue;
      for (const span of column) roles.set(span, ROLE.addsUp);
      roles.set(sum, ROLE.sum);
    }
  }
  return roles;
}

/** A number's roles, as `ROLE` bits. One row may multiply out by chance, so a role holds when its column shares it. */
export function rolesOf(grid: Grid, line: GridLine, span: Span): number {
  const column = [line, ...nearPeers(line)].flatMap((peer) => {
    const other = peer === line ? span : sameColumn(grid, span, peer);
    return other ? (ownRoles(grid, peer).get(other) ?? 0) : [];
  });
  let roles = remember(grid.doc, "sums", () => findSums(grid)).get(span) ?? 0;
  if (!column.some(Boolean)) return roles;
  for (const role of Object.values(ROLE)) {
    const isShared = column.filter((each) => each & role).length * 2 >= column.length;
    if (role === ROLE.fall ? column[0] & role : isShared) roles |= role;
  }
  return roles;
}
