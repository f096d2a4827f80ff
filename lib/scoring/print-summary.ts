import { sum } from "es-toolkit";
import { formatCount, formatPercent } from "@/lib/format";
import { printTable } from "@/lib/print-table";
import type { Estimate, Summary } from "./score";

const line = (name: string, estimate: Estimate) => ({
  Field: name,
  Accuracy: formatPercent(estimate.accuracy),
  "95% interval": estimate.interval.map((end) => formatPercent(end)).join(" to "),
  Precision: formatPercent(estimate.precision),
  Recall: formatPercent(estimate.recall),
  Cells: estimate.cells,
});

/** A summary as plain text, for a terminal. */
export function printSummary(summary: Summary): string {
  const { rows, splitting } = summary;
  const fields = Object.entries(summary.fields).map(([name, estimate]) => line(name, estimate));
  const total = line(`All, in ${formatCount(Object.keys(summary.documents).length, "document")}`, summary);
  const errors = Object.entries(summary.errors).flatMap(([kind, count]) => (count > 0 ? `${count} ${kind}` : []));
  const notes = [
    `Errors: ${errors.join(", ") || "none"}`,
    sum(Object.values(rows)) > 0 &&
      `Rows: ${rows.tp} matched, ${rows.fd} too different, ${rows.fa} spare, ${rows.fn} missing`,
    splitting &&
      `Right: ${formatPercent(splitting.pages)} of pages' classes, ${formatPercent(splitting.sections)} of sections, ` +
        `${formatPercent(splitting.order)} with their pages in order`,
  ];
  return [printTable([...fields, total]), "", ...notes.filter(Boolean)].join("\n");
}
