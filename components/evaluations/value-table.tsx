"use client";

import { useState } from "react";
import { Button } from "@/components/ui/button";
import { Table, Td, Th } from "@/components/ui/table";
import { fileNameOf } from "@/lib/exchange/file-names";
import { formatWhole } from "@/lib/format";
import { OutcomeBadge, placeOf, ValueText } from "./outcome";
import { type OpenValue, ValueDialog } from "./value-dialog";

interface ValueTableProps {
  projectId: string;
  /** At least one. They all have answers from the same configs. */
  values: OpenValue[];
  total: number;
  onMore(): void;
}

/** Values side by side with what was expected. Each opens on its page. */
export function ValueTable({ projectId, values, total, onMore }: ValueTableProps) {
  const [open, setOpen] = useState<number | null>(null);
  return (
    <div className="max-h-[29rem] overflow-y-auto">
      <Table className="table-fixed">
        <thead>
          <tr>
            <Th className="max-sm:w-2/5">Value</Th>
            <Th>Expected</Th>
            {values[0].answers.map(({ label }) => (
              <Th key={label} className="truncate">
                {label}
              </Th>
            ))}
            <Th className="w-30 max-sm:hidden">Kind</Th>
          </tr>
        </thead>
        <tbody>
          {values.map(({ documentId, name, answers }, index) => {
            const { cell } = answers.find((answer) => answer.cell.outcome !== "right") ?? answers[0];
            return (
              <tr key={`${documentId} ${cell.expectedAt} ${cell.actualAt}`} className="relative align-top">
                <Td>
                  <button
                    type="button"
                    onClick={() => setOpen(index)}
                    className="block w-full text-left after:absolute after:inset-0"
                  >
                    <span className="wrap-anywhere block">{placeOf(cell)}</span>
                    <span className="block truncate text-muted text-xs">{fileNameOf(name)}</span>
                  </button>
                </Td>
                {[
                  { label: "", value: cell.expected },
                  ...answers.map(({ label, cell }) => ({ label, value: cell.actual })),
                ].map(({ label, value }) => (
                  <Td key={label}>
                    <span className="line-clamp-3">
                      <ValueText value={value} />
                    </span>
                  </Td>
                ))}
                <Td className="max-sm:hidden">
                  <OutcomeBadge outcome={cell.outcome} credit={cell.credit} />
                </Td>
              </tr>
            );
          })}
        </tbody>
      </Table>
      {total > values.length && (
        <div className="border-t p-2 text-center">
          <Button variant="ghost" size="sm" onClick={onMore}>
            Show more of the {formatWhole(total)}
          </Button>
        </div>
      )}
      <ValueDialog projectId={projectId} values={values} index={open} onIndex={setOpen} />
    </div>
  );
}
