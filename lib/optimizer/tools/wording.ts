import { uniq } from "es-toolkit";
import { type Config, withoutLearned } from "@/lib/config/config";
import { type ConfigChange, diffConfigs } from "@/lib/config/diff";
import { formatCount, formatMoney, formatPercent, formatPoints } from "@/lib/format";
import type { Measurement } from "@/lib/optimizer/measure";
import { addsDefault } from "@/lib/optimizer/settings-reference";
import { shortened } from "@/lib/optimizer/shortened";
import { compareScores } from "@/lib/scoring/compare-scores";
import type { Cell, CellChange, Tally } from "@/lib/scoring/score";
import type { Json } from "@/lib/values/json";
import { handleOf, readableDocuments, type Workbench } from "./workbench";

/** In JSON, so that text from a document cannot pass for a line of the tool's own. */
export const quoted = (value: Json | undefined, length = 160): string =>
  JSON.stringify(typeof value === "string" ? shortened(value, length) : value) ?? "unset";

/** The first few lines, and how many more there are. */
export const firstOf = (lines: string[], count: number): string[] =>
  lines.length > count ? [...lines.slice(0, count), `… and ${lines.length - count} more`] : lines;

export const section = (title: string, lines: string[]): string[] =>
  lines.length > 0 ? [`\n## ${title}`, ...lines] : [];

export function figuresOf({ summary, results, costPerPage, millisecondsPerPage }: Measurement): string {
  const [low, high] = summary.interval.map((share) => formatPercent(share, 0));
  const cells = `${summary.right} of ${summary.cells} cells in ${formatCount(results.length, "document")}`;
  const time = millisecondsPerPage < 1000 ? "under 1 s" : `${Math.round(millisecondsPerPage / 1000)} s`;
  return `${formatPercent(summary.accuracy)} (${cells}; 95% interval ${low} to ${high}), ${formatMoney(costPerPage)} and ${time} a page`;
}

export function tallyLine([name, { accuracy, right, cells, errors }]: [string, Tally]): string {
  const kinds = Object.entries(errors).flatMap(([kind, count]) => (count > 0 ? `${count} ${kind}` : []));
  return `- ${name}: ${formatPercent(accuracy)} (${right}/${cells})${kinds.length > 0 ? `, ${kinds.join(", ")}` : ""}`;
}

export const worstFirst = (tallies: Record<string, Tally>): [string, Tally][] =>
  Object.entries(tallies).sort(([, a], [, b]) => b.cells - b.right - (a.cells - a.right));

/** A document that is held back has no handle. */
export const handleById = (bench: Workbench) =>
  new Map(readableDocuments(bench).map((document) => [document.id, handleOf(document)]));

/** A cell's place, with its row if it has one. */
export const placeOf = ({ field, expectedAt, actualAt }: Cell): string =>
  /\/\d+(\/|$)/.test(expectedAt ?? actualAt ?? "") ? (expectedAt ?? `${actualAt} (spare row)`) : field;

const SHOWN = { whole: 300, around: 30 };

/** Of two long texts, only the part that differs, or an edit at the end of a prompt would not show at all. */
function changeText({ before, after }: ConfigChange): string {
  if (typeof before !== "string" || typeof after !== "string" || after.length <= SHOWN.whole) {
    return `${quoted(before, SHOWN.whole)} → ${quoted(after, SHOWN.whole)}`;
  }
  let same = 0;
  while (same < after.length && before[same] === after[same]) same++;
  const from = Math.max(0, same - SHOWN.around);
  return [before, after].map((text) => quoted((from > 0 ? "…" : "") + text.slice(from), SHOWN.whole)).join(" → ");
}

export const editLines = (before: Config, after: Config): string[] =>
  diffConfigs(withoutLearned(before), withoutLearned(after))
    .filter((change) => !addsDefault(change))
    .map((change) => `- ${change.path.join(".")}: ${changeText(change)}`);

/** How `after` stands against `before` on the documents that both have, down to the cells that changed. */
export function changeLines(bench: Workbench, before: Measurement, after: Measurement): string[] {
  const handles = handleById(bench);
  const { better, worse, difference, documents } = compareScores(before.results, after.results);
  const cellOf = (change: CellChange) => (change.after ?? change.before) as Cell;
  const isHeld = ({ document }: CellChange) => !handles.has(document);
  const [heldBetter, heldWorse] = [better, worse].map((changes) => changes.filter(isHeld).length);
  const cellLines = (changes: CellChange[]) =>
    changes.flatMap((change) => {
      if (isHeld(change)) return [];
      const cell = cellOf(change);
      const [was, is] = [change.before, change.after].map((side) => quoted(side?.actual ?? null));
      const expected = changes === worse ? `, expected ${quoted(cell.expected)}` : "";
      return `- ${handles.get(change.document)} ${placeOf(cell)}: ${was} → ${is}${expected}`;
    });
  const count = (changes: CellChange[], field: string) =>
    changes.filter((change) => cellOf(change).field === field).length;
  const fields = uniq([...better, ...worse].map((change) => cellOf(change).field));
  return [
    `${formatPoints(difference)} points on ${formatCount(documents, "document")}: ${formatCount(better.length, "cell")} better, ${worse.length} worse.`,
    ...(after.results.some(({ id }) => !handles.has(id))
      ? [`Of those, in held-back documents: ${heldBetter} better, ${heldWorse} worse.`]
      : []),
    ...section(
      "By field",
      fields.map((field) => `- ${field}: ${count(better, field)} better, ${count(worse, field)} worse`),
    ),
    ...section("Worse", firstOf(cellLines(worse).sort(), 15)),
    ...section("Better", firstOf(cellLines(better).sort(), 8)),
  ];
}
