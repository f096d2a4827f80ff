import { sumBy } from "es-toolkit";
import { bestPairs } from "./assign";
import { agree, listSignature, type Row, type RowShape } from "./rows";
import type { RowCounts } from "./score";

/** A pair of rows with at least this share of equal cells is a match. */
const MATCHING_SHARE = 0.7;

/** Each aim counts only among pairings that tie on the ones before it. */
const GAIN = { right: 2 ** 32, bothFilled: 2 ** 16, sameMeaning: 2, samePlace: 1 };

const isFuzzy = (shape: RowShape): boolean =>
  shape.columns.some(({ isClose }) => isClose) || shape.lists.some((list) => isFuzzy(list.shape));

/**
 * Some best pairing always puts equal rows together, so only the rest need searching. That does not hold under a fuzzy
 * comparator, where a value can be close to two that are not close to each other.
 */
function pairBy(gain: (a: Row, b: Row) => number, shape: RowShape, expected: Row[], actual: Row[]): [Row, Row][] {
  if (isFuzzy(shape)) return bestPairs(expected, actual, gain);
  const waiting = new Map<string, Row[]>(actual.map(({ signature }) => [signature, []]));
  for (const row of actual.toReversed()) waiting.get(row.signature)?.push(row);
  const equal: [Row, Row][] = [];
  const rest = expected.filter((row) => {
    const twin = waiting.get(row.signature)?.pop();
    if (twin) equal.push([row, twin]);
    return !twin;
  });
  return [...equal, ...bestPairs(rest, [...waiting.values()].flat(), gain)];
}

function cellGain(shape: RowShape, a: Row, b: Row): number {
  let gain = a.index === b.index ? GAIN.samePlace : 0;
  for (let at = 0; at < shape.columns.length; at++) {
    if (a.codes[at] === 0 || b.codes[at] === 0) continue;
    const column = shape.columns[at];
    gain += column.weight * (agree(column, a.codes[at], b.codes[at]) ? GAIN.right + GAIN.bothFilled : GAIN.bothFilled);
    if (a.meanings[at] === b.meanings[at]) gain += GAIN.sameMeaning;
  }
  for (let at = 0; at < shape.lists.length; at++) {
    const inner = shape.lists[at].shape;
    gain += sumBy(pairRows(inner, a.lists[at], b.lists[at]), ([x, y]) => cellGain(inner, x, y));
  }
  return gain;
}

/** Pairs rows one to one so that the most weight of filled cells is right. */
export const pairRows = (shape: RowShape, expected: Row[], actual: Row[]): [Row, Row][] =>
  pairBy((a, b) => cellGain(shape, a, b), shape, expected, actual);

/** Row counts have a pairing of their own: unweighted, with two blanks equal, and an inner list as one cell. */
export function countRows(shape: RowShape, expected: Row[], actual: Row[]): RowCounts {
  const needed = MATCHING_SHARE * (shape.columns.length + shape.lists.length) - 1e-9;
  const equalCells = (a: Row, b: Row) => {
    let equal = 0;
    for (let at = 0; at < shape.columns.length; at++) if (agree(shape.columns[at], a.codes[at], b.codes[at])) equal++;
    for (let at = 0; at < shape.lists.length; at++)
      if (listSignature(a.lists[at]) === listSignature(b.lists[at])) equal++;
    return equal;
  };
  const gain = (a: Row, b: Row) => {
    const equal = equalCells(a, b);
    return equal * GAIN.right + Number(equal >= needed);
  };
  const pairs = pairBy(gain, shape, expected, actual);
  const tp = pairs.filter(([a, b]) => equalCells(a, b) >= needed).length;
  return { tp, fd: pairs.length - tp, fa: actual.length - pairs.length, fn: expected.length - pairs.length };
}
