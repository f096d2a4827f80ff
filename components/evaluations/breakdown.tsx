"use client";

import clsx from "clsx";
import { useState } from "react";
import type { ResultOf } from "@/components/call";
import { ShareBar } from "@/components/charts/share-bar";
import { Card } from "@/components/ui/card";
import { Segmented } from "@/components/ui/segmented";
import { Table, Td, Th } from "@/components/ui/table";
import { fileNameOf } from "@/lib/exchange/file-names";
import { formatCount, formatPercent, formatWhole } from "@/lib/format";
import type { Tally } from "@/lib/scoring/score";
import type { Scoping } from "./value-list";

type Row = Omit<Tally, "errors"> & { key: string; name: string; interval?: [number, number] };

const HEADINGS = { field: "Field", segment: "Segment", documentId: "Document" };
type By = keyof typeof HEADINGS;

interface BreakdownProps extends Scoping {
  evaluation: ResultOf<"getEvaluation">;
}

export function Breakdown({ evaluation: { summary, documents, documentCount }, scope, onScope }: BreakdownProps) {
  const [by, setBy] = useState<By>("field");
  const named = (pairs: typeof summary.fields) => pairs.map(([name, estimate]) => ({ key: name, name, ...estimate }));
  const rows: Record<By, Row[]> = {
    field: named(summary.fields),
    segment: named(summary.segments).sort((a, b) => a.accuracy - b.accuracy),
    documentId: documents.map((document) => ({
      ...document,
      key: document.documentId,
      name: fileNameOf(document.name),
    })),
  };
  const options = (["field", "segment", "documentId"] as const)
    .filter((value) => rows[value].length > 0)
    .map((value) => ({ value, label: HEADINGS[value] }));

  return (
    <Card
      flush
      title="Accuracy"
      description={`${formatWhole(summary.right)} of ${formatCount(summary.cells, "value")} right · precision ${formatPercent(summary.precision)} · recall ${formatPercent(summary.recall)}`}
      actions={<Segmented label="Accuracy by" options={options} value={by} onChange={setBy} />}
    >
      <div className="max-h-[32rem] overflow-y-auto">
        <Table>
          <thead>
            <tr>
              <Th>{HEADINGS[by]}</Th>
              <Th className="w-px md:w-1/3">Accuracy</Th>
              <Th numeric className="max-sm:hidden" title="The share of the values given that were right">
                Precision
              </Th>
              <Th numeric className="max-sm:hidden" title="The share of the labelled values that were found">
                Recall
              </Th>
              <Th numeric>Errors</Th>
            </tr>
          </thead>
          <tbody>
            {rows[by].map(({ key, name, ...row }) => {
              const pressed = scope?.filter[by] === key;
              return (
                <tr key={key} className={clsx("relative", pressed && "bg-accent-soft!")}>
                  <Td>
                    <button
                      type="button"
                      aria-pressed={pressed}
                      onClick={() => onScope(pressed ? null : { name, filter: { [by]: key } })}
                      className="wrap-anywhere text-left after:absolute after:inset-0 after:z-1"
                    >
                      {name}
                    </button>
                  </Td>
                  <Td>
                    <ShareBar share={row.accuracy} interval={row.interval} />
                  </Td>
                  <Td numeric className="max-sm:hidden">
                    {formatPercent(row.precision, 0)}
                  </Td>
                  <Td numeric className="max-sm:hidden">
                    {formatPercent(row.recall, 0)}
                  </Td>
                  <Td numeric>
                    {row.cells - row.right} <span className="text-muted">of {row.cells}</span>
                  </Td>
                </tr>
              );
            })}
          </tbody>
        </Table>
      </div>
      {by === "documentId" && documentCount > documents.length && (
        <p className="border-t px-4 py-2 text-muted text-xs">
          The {documents.length} least accurate of {formatCount(documentCount, "document")}.
        </p>
      )}
    </Card>
  );
}
