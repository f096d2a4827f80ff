import { capitalize } from "es-toolkit";
import { Badge } from "@/components/ui/badge";
import { Button } from "@/components/ui/button";
import { Notice } from "@/components/ui/notice";
import type { StudiedRegion } from "@/lib/assistant/model-readings";
import { DOUBTFUL } from "@/lib/documents/region";

interface RegionListProps {
  regions?: StudiedRegion[];
  error?: Error;
  chosen?: number;
  onChoose(position: number): void;
  /** Absent for those who may not discard a reading. */
  onDiscard?(region: StudiedRegion): void;
}

function Cells({ cells }: { cells: string[][] }) {
  return (
    <table className="mt-1 text-xs">
      <tbody>
        {cells.map((row, index) => (
          <tr key={index}>
            {row.map((cell, column) => (
              <td key={column} className="whitespace-nowrap border px-1.5 py-0.5">
                {cell}
              </td>
            ))}
          </tr>
        ))}
      </tbody>
    </table>
  );
}

/** A page's regions in reading order. */
export function RegionList({ regions, error, chosen, onChoose, onDiscard }: RegionListProps) {
  if (error)
    return (
      <Notice tone="wrong" className="m-4">
        {error.message}
      </Notice>
    );
  if (!regions?.length)
    return <p className="p-4 text-muted">{regions ? "Nothing was found on this page." : "Reading this page…"}</p>;
  return (
    <ol aria-label="Regions" className="min-h-0 flex-1 overflow-y-auto">
      {regions.map(({ type, text, cells, reading, confidence }, position) => (
        <li key={position} className="border-b px-4 py-2 has-aria-pressed:bg-accent-soft">
          <button
            type="button"
            aria-pressed={position === chosen}
            onClick={() => onChoose(position)}
            className="flex w-full items-center gap-2 text-muted text-xs hover:text-ink"
          >
            {position + 1}. {capitalize(type)}
            {confidence < DOUBTFUL && <Badge tone="doubt">Hard to read</Badge>}
          </button>
          <div className="overflow-x-auto whitespace-pre-wrap break-words">
            {cells ? <Cells cells={cells} /> : text}
          </div>
          {reading && (
            <div className="mt-2 rounded border bg-surface p-2 text-xs">
              <div className="flex items-center gap-2 text-muted">
                <Badge tone="accent">A model's reading</Badge>
                <span className="min-w-0 flex-1 truncate">
                  As {reading.kind}, by {reading.model}
                </span>
                {onDiscard && (
                  <Button size="sm" variant="ghost" onClick={() => onDiscard(regions[position])}>
                    Discard
                  </Button>
                )}
              </div>
              <p className="mt-1 overflow-x-auto whitespace-pre-wrap break-words">{reading.markdown}</p>
            </div>
          )}
        </li>
      ))}
    </ol>
  );
}
