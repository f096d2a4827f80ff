"use client";

import { History } from "lucide-react";
import { EmptyState } from "@/components/ui/empty-state";
import { Loaded } from "@/components/ui/loaded";
import { Time } from "@/components/ui/time";
import { useCall } from "@/components/use-call";
import { formatCount } from "@/lib/format";
import type { LoggedChange } from "@/lib/labels/changes";
import { describeEntry, describePlace, textOf, titleOf } from "@/lib/labels/describe";
import { isWithin } from "@/lib/labels/places";
import { type Entries, edited } from "@/lib/review/edits";
import { removedRows, type Sitting, sittingsOf, withRowsPutBack } from "@/lib/review/history";
import { locate } from "@/lib/review/locate";
import { useReview } from "./review-state";

const MOST_LISTED = 30;

/** A removed row shows in its table's line, and not cell by cell. */
function linesOf({ changes }: Sitting): LoggedChange[] {
  const tables = changes.filter(({ before, setAside }) => before?.rows && !setAside);
  const isRemovedCell = ({ place, after }: LoggedChange) =>
    !after && tables.some((table) => place !== table.place && isWithin(place, table.place));
  return changes.filter((change) => !isRemovedCell(change));
}

function ChangeLine({ change, sitting }: { change: LoggedChange; sitting: Sitting }) {
  const { schema, shown, edit, readOnly } = useReview();
  const { place, before, after, setAside } = change;
  const [was, is] = [before, after].map((entry) => describeEntry(schema, place, entry));
  const removed = removedRows(sitting, change);

  function wayBack(): Entries | null {
    const found = locate(schema, shown, place);
    if (found?.cell && !shown[found.cell.table.place]?.rows?.includes(found.cell.row)) return null;
    if (found?.field.kind === "list") return withRowsPutBack(shown, place, removed, sitting);
    const earlier = setAside ? after : before;
    if (!earlier || earlier.rows || !(found || shown[place]) || earlier.value === shown[place]?.value) return null;
    return { [place]: edited(shown[place], { value: earlier.value, source: earlier.source }) };
  }
  const restoring = readOnly ? null : wayBack();
  const state = {
    confirmed: after?.origin === "draft" ? "draft accepted" : "confirmed",
    unclear: "needs clarification",
  };
  const outcome = setAside ? "set aside in a conflict" : after && state[after.state as keyof typeof state];
  return (
    <li className="break-words">
      <span className="font-medium">{describePlace(schema, place, titleOf)}</span>:{" "}
      {before && was !== is && !setAside && <span className="text-muted">{was} → </span>}
      {is}
      {removed.length > 0 && (
        <span className="text-muted">
          , without “
          {removed[0].cells
            .map(([, { value }]) => textOf(value))
            .filter(Boolean)
            .join(" · ")}
          ”{removed.length > 1 && ` and ${formatCount(removed.length - 1, "more row")}`}
        </span>
      )}
      {outcome && <span className="text-muted">, {outcome}</span>}
      {after?.reason !== before?.reason && after?.reason && (
        <span className="text-muted">, because “{after.reason}”</span>
      )}{" "}
      {restoring && (
        <button type="button" className="link text-xs" onClick={() => edit(restoring)}>
          Put back
        </button>
      )}
    </li>
  );
}

function SittingLines({ sitting }: { sitting: Sitting }) {
  const lines = linesOf(sitting);
  return (
    <li>
      <p className="text-muted text-xs">
        <span className="font-medium text-ink">{sitting.author ?? "Imported"}</span>, <Time value={sitting.createdAt} />
      </p>
      <ul className="mt-1 flex flex-col gap-0.5 border-l-2 pl-3">
        {lines.slice(0, MOST_LISTED).map((change) => (
          <ChangeLine key={`${change.place} ${change.setAside}`} change={change} sitting={sitting} />
        ))}
        {lines.length > MOST_LISTED && (
          <li className="text-muted">and {formatCount(lines.length - MOST_LISTED, "more change")}</li>
        )}
      </ul>
    </li>
  );
}

export function HistoryView() {
  const { editor, review } = useReview();
  const history = useCall("getHistory", { ...editor.ids, upTo: review.revision }, { keepPreviousData: true });
  return (
    <Loaded from={history}>
      {(revisions) =>
        revisions.length === 0 ? (
          <EmptyState icon={History} title="No edits yet">
            Each change to this document's label will show here, with who made it.
          </EmptyState>
        ) : (
          <ol aria-label="History" className="flex flex-col gap-4 px-4 py-2 text-[13px]">
            {sittingsOf(revisions).map((sitting) => (
              <SittingLines key={sitting.number} sitting={sitting} />
            ))}
          </ol>
        )
      }
    </Loaded>
  );
}
