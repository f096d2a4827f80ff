import type { FieldDiagnosis, Idea } from "./diagnosis";

/** What might mend a learned table's errors. */
export function tableIdeas({ target: { path }, errors }: FieldDiagnosis): Idea[] {
  const lost = errors.filter(({ actualAt, outcome }) => actualAt === null && outcome === "missing");
  const spare = errors.filter(({ expectedAt }) => expectedAt === null);
  const within = (outcome: string) =>
    errors.filter((error) => error.outcome === outcome && error.actualAt !== null && error.expectedAt !== null);
  const wrong = { errors: within("wrong"), seen: "came from the wrong place in their row" };
  // One edit moves many cells of a table at once, so each cell counts for less than a single field's value.
  return [
    {
      errors: lost,
      seen: "are in rows that were missed",
      title: `Take more lines as rows of ${path}`,
      because: "Rows in a rare layout score low, yet above the lines around them.",
      learner: { table: { rowThreshold: 0.25 } },
      odds: 0.15,
    },
    {
      errors: spare,
      seen: "are in spare rows",
      title: `Take fewer lines as rows of ${path}`,
      because: "Sums and notes that resemble rows score lower than true ones.",
      learner: { table: { rowThreshold: 0.75 } },
      odds: 0.15,
    },
    {
      errors: within("missing"),
      seen: "were left blank in their row though labelled",
      title: `Leave cells of ${path} blank less readily`,
      because: "The best candidate may be right even when it scores low.",
      learner: { blanks: "rarely" },
      odds: 0.2,
    },
    {
      errors: within("invented"),
      seen: "were given where the row has none",
      title: `Leave cells of ${path} blank more readily`,
      because: "A weak candidate should lose to a blank.",
      learner: { blanks: "readily" },
      odds: 0.2,
    },
    {
      ...wrong,
      title: `Learn ${path} from more rows of each document`,
      because: "The odd rows of a long table may be missing from the few that are learned from.",
      learner: { table: { rowsPerDocument: 20 } },
      odds: 0.1,
    },
  ];
}
