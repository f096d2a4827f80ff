/** Pages in the order given, cut wherever one does not follow the one before: 1, 2, 3, 7 is [1, 2, 3] and [7]. */
export function pageRuns(pages: number[]): number[][] {
  const runs: number[][] = [];
  for (const page of pages) {
    const run = runs.at(-1);
    if (run?.at(-1) === page - 1) run.push(page);
    else runs.push([page]);
  }
  return runs;
}

/** 1, 2, 3, 7 as "1–3, 7". */
export const formatPages = (pages: number[], dash = "–"): string =>
  pageRuns(pages)
    .map((run) => (run.length > 1 ? `${run[0]}${dash}${run.at(-1)}` : run[0]))
    .join(", ");
