import { both, layerOf, type Query } from "@/lib/learning/ranker/query";
import { ROLE, rolesOf } from "./arithmetic";
import { bucket, COUNTS, feature, onceEach, oncePerIndex, symbolsOf } from "./features";
import { likenessOf, SORT } from "./grid";
import type { Grid, GridLine } from "./grid-types";
import { wordsOver } from "./headings";
import { opensTable, standingOf } from "./nesting";
import { hasCaption, isNumbered } from "./numbering";

const tenths = (share: number) => Math.floor(share * 10);

/** The order of the sorts of thing on a line, with runs of text as one. */
export const formOf = onceEach(({ sorts }: Grid, line: GridLine) => {
  let [form, last] = [0, -1];
  for (const { index } of line.tokens) {
    const sort = Math.max(sorts[index], SORT.code);
    if (sort !== last || sort === SORT.date) form = both(form, sort);
    last = sort;
  }
  return form;
});

export const countOf = ({ sorts }: Grid, line: GridLine, sort: number): number =>
  (sort === SORT.date ? line.dates : line.numbers).filter(({ last }) => sorts[last] === sort).length;

function describeContent(grid: Grid, line: GridLine, features: number[]): void {
  const { sorts } = grid;
  const [first, last] = [line.tokens[0], line.tokens[line.tokens.length - 1]];
  const counts = [SORT.date, SORT.decimal, SORT.integer].map((sort) => Math.min(3, countOf(grid, line, sort)));
  for (const [at, sort] of [SORT.date, SORT.decimal, SORT.integer].entries())
    features.push(feature("holds", sort, counts[at] > 0), feature("count", sort, counts[at]));
  features.push(
    feature("counts", counts[0], counts[1]),
    feature("form", formOf(grid, line)),
    feature("phrases", bucket(line.phrases.length, COUNTS)),
    feature("width", tenths(last.x1 - first.x0) >> 1),
    feature("first sort", sorts[first.index]),
    feature("last sort", sorts[last.index]),
    feature("first word", first.term.symbol),
    feature("is headings", line.isHeading),
    feature(
      "is prose",
      line.phrases.some(({ isProse }) => isProse),
    ),
    feature("has caption", hasCaption(line)),
    feature("numbered", isNumbered(grid, line)),
  );
  const words = line.tokens.filter(({ term }) => term.isWord);
  for (const symbol of symbolsOf(words.slice(0, 6))) features.push(feature("word", symbol));
  const roles = line.numbers.reduce((all, span) => all | rolesOf(grid, line, span), 0);
  for (const role of Object.values(ROLE)) if (roles & role) features.push(feature("role", role));
}

function describeHeadings(grid: Grid, line: GridLine, features: number[]): void {
  const { heading } = line;
  features.push(feature("fit", heading ? bucket(line.fit, [0.5, 0.65, 0.8, 0.9]) : -1));
  if (!heading) return;
  const indent = (line.tokens[0].x0 - heading.line.tokens[0].x0) / grid.slack;
  const isFirstUnder = (line.peers[line.amongPeers - 1]?.index ?? -1) < heading.line.index;
  features.push(
    feature("under last headings", heading === line.lastHeading),
    feature("lines below headings", isFirstUnder ? bucket(line.index - heading.line.index, COUNTS) : -1),
    feature("headings", bucket(heading.line.phrases.length, COUNTS)),
    feature("filled", bucket(line.phrases.length / heading.line.phrases.length, [0.35, 0.55, 0.75])),
    feature("indent", bucket(indent, [-3, 3, 8, 20])),
    feature("layout and indent", heading.key, bucket(indent, [-3, 3, 8, 20])),
    feature("layout and form", heading.key, formOf(grid, line)),
  );
  const under = new Set<number>();
  for (const token of line.tokens) {
    const sort = Math.max(grid.sorts[token.index], SORT.code);
    if (sort === SORT.code && token.index !== token.phrase.first && grid.sorts[token.index - 1] <= SORT.code) continue;
    for (const symbol of symbolsOf(wordsOver(heading, token))) under.add(feature("under", symbol, sort));
  }
  features.push(...under);
}

function describeStanding(grid: Grid, line: GridLine, features: number[]): void {
  const standing = standingOf(grid, line);
  features.push(feature("opens table", opensTable(grid, line)));
  if (!standing) return;
  const { opener, isInner } = standing;
  const likeness = likenessOf(grid, line, opener);
  features.push(
    feature("inner", isInner),
    feature("like opener", bucket(likeness, [0.4, 0.6, 0.8]), isInner),
    feature("indent from opener", bucket((line.tokens[0].x0 - opener.tokens[0].x0) / grid.slack, [-2, 2]), isInner),
  );
}

/** Whether a line begins a row (option 0) or does not. */
export const rowQuery = oncePerIndex((grid: Grid, line: GridLine): Query => {
  const features = [feature("row"), feature("peers", bucket(line.peers.length, [2, 3, 5]))];
  describeContent(grid, line, features);
  describeHeadings(grid, line, features);
  describeStanding(grid, line, features);
  for (const step of [-1, 1]) {
    const other = grid.lines[line.index + step];
    if (other?.page !== line.page) continue;
    features.push(
      feature("beside form", step, formOf(grid, other)),
      feature("beside word", step, other.tokens[0].term.symbol),
      feature("beside headings", step, other.isHeading),
      feature("beside peer", step, other.peers === line.peers),
    );
  }
  return { size: 2, none: 1, layers: [layerOf(2, (option, bag) => option === 0 && bag.push(...features))] };
});
