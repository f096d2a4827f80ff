import { memoize } from "es-toolkit";

/** Writes what pairing one row with each column is worth. */
type FillGains = (row: number, gains: Float64Array) => Float64Array;

/** Above this many pairs, gains are worked out again when needed, so that memory grows with the rows alone. */
const KEPT_GAINS = 4_000_000;

/** Shortest augmenting paths (Jonker and Volgenant), for no more rows than columns. Returns each row's column. */
function assignRows(rows: number, columns: number, fill: FillGains): Int32Array {
  const gainsOf =
    rows * columns <= KEPT_GAINS
      ? memoize((row: number) => fill(row, new Float64Array(columns)))
      : (row: number) => fill(row, scratch);
  const columnOf = new Int32Array(rows).fill(-1);
  const rowOf = new Int32Array(columns).fill(-1);
  const [rowPrice, columnPrice, distance, scratch] = [rows, columns, columns, columns].map(
    (size) => new Float64Array(size),
  );
  const [cameFrom, open] = [new Int32Array(columns), new Int32Array(columns)];

  for (let start = 0; start < rows; start++) {
    distance.fill(Infinity);
    for (let column = 0; column < columns; column++) open[column] = column;
    let openCount = columns;
    let reached = 0;
    let end = -1;
    for (let row = start; row >= 0; row = rowOf[end]) {
      const gains = gainsOf(row);
      const base = reached - rowPrice[row];
      let nearest = 0;
      reached = Infinity;
      for (let place = 0; place < openCount; place++) {
        const column = open[place];
        const through = base - gains[column] - columnPrice[column];
        if (through < distance[column]) {
          distance[column] = through;
          cameFrom[column] = row;
        }
        // A free column ends the path, so it wins a tie.
        if (distance[column] < reached || (distance[column] === reached && rowOf[column] < 0)) {
          reached = distance[column];
          nearest = place;
        }
      }
      end = open[nearest];
      open[nearest] = open[--openCount];
      open[openCount] = end;
    }
    rowPrice[start] += reached;
    for (const column of open.subarray(openCount + 1)) {
      rowPrice[rowOf[column]] += reached - distance[column];
      columnPrice[column] -= reached - distance[column];
    }
    for (let column = end; column >= 0; ) {
      const row = cameFrom[column];
      rowOf[column] = row;
      [columnOf[row], column] = [column, columnOf[row]];
    }
  }
  return columnOf;
}

/** Pairs as many items as the shorter list has, one to one, for the greatest total gain. `gain` must be symmetric. */
export function bestPairs<T>(left: T[], right: T[], gain: (a: T, b: T) => number): [T, T][] {
  if (left.length > right.length) return bestPairs(right, left, gain).map(([a, b]) => [b, a]);
  const columnOf = assignRows(left.length, right.length, (row, gains) => {
    for (let column = 0; column < right.length; column++) gains[column] = gain(left[row], right[column]);
    return gains;
  });
  return left.map((item, row) => [item, right[columnOf[row]]]);
}
