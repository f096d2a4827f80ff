import { readDate } from "@/lib/values/dates";
import { foldText, similarity } from "@/lib/values/text";
import type { FieldDiagnosis, Observation } from "./diagnosis";

/** What went wrong with a value, finer than its error kind. */
type Pattern =
  | "missing"
  | "invented"
  | "format"
  /** Day and month the wrong way round. */
  | "swapped"
  /** The right place, begun or ended a word off. */
  | "edges"
  /** The value of another labelled document. */
  | "recalled"
  /** Nearly the right letters. */
  | "slip"
  | "elsewhere";

const NEARLY_RIGHT = 0.8;

function patternOf(error: Observation, labels: Set<unknown>): Pattern {
  if (error.outcome === "missing" || error.outcome === "invented" || error.outcome === "format") return error.outcome;
  const [expected, actual] = [String(error.expected), String(error.actual)];
  const [wanted, given] = [readDate(expected)?.["day-first"], readDate(actual)?.["day-first"]];
  if (wanted && given) {
    return wanted.year === given.year && wanted.day === given.month && wanted.month === given.day
      ? "swapped"
      : "elsewhere";
  }
  const [a, b] = [foldText(expected), foldText(actual)];
  if (/\p{L}/u.test(a + b) && (a.includes(b) || b.includes(a))) return "edges";
  if (labels.has(error.actual) && /\p{L}/u.test(b)) return "recalled";
  return similarity(a, b) >= NEARLY_RIGHT ? "slip" : "elsewhere";
}

/** A field's errors by pattern. Documents that failed outright are left out: no setting of the learner mends them. */
export function errorPatterns({ cells, errors }: FieldDiagnosis): Record<Pattern, Observation[]> {
  const labels = new Set(cells.map(({ expected }) => expected));
  const patterns: Record<Pattern, Observation[]> = {
    missing: [],
    invented: [],
    format: [],
    swapped: [],
    edges: [],
    recalled: [],
    slip: [],
    elsewhere: [],
  };
  for (const error of errors) if (error.outcome !== "failed") patterns[patternOf(error, labels)].push(error);
  return patterns;
}
