import { capitalize } from "es-toolkit";
import { Badge } from "@/components/ui/badge";
import { Notice } from "@/components/ui/notice";
import { DOUBTFUL, type Region } from "@/lib/documents/layout/region";

interface RegionListProps {
  regions?: Region[];
  error?: Error;
  chosen?: number;
  onChoose(position: number): void;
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
export function RegionList({ regions, error, chosen, onChoose }: RegionListProps) {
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
      {regions.map(({ type, text, cells, markdown, confidence }, position) => (
        <li key={position} className="border-b px-4 py-2 has-aria-pressed:bg-accent-soft">
          <button
            type="button"
            aria-pressed={position === chosen}
            onClick={() => onChoose(position)}
            className="flex w-full items-center gap-2 text-muted text-xs hover:text-ink"
          >
            {position + 1}. {capitalize(type)}
            {markdown !== undefined && <Badge tone="accent">Transcribed by a model</Badge>}
            {confidence < DOUBTFUL && <Badge tone="doubt">Hard to read</Badge>}
          </button>
          <div className="overflow-x-auto whitespace-pre-wrap break-words">
            {cells && markdown === undefined ? <Cells cells={cells} /> : text}
          </div>
        </li>
      ))}
    </ol>
  );
}
