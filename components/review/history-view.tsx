"use client";

import { History } from "lucide-react";
import { EmptyState } from "@/components/ui/empty-state";
import { Loaded } from "@/components/ui/loaded";
import { Time } from "@/components/ui/time";
import { useCall } from "@/components/use-call";
import { formatCount } from "@/lib/format";
import { describeEntry, describePlace, titleOf } from "@/lib/labels/describe";
import { edited } from "@/lib/review/edits";
import { type Sitting, sittingsOf } from "@/lib/review/history";
import { useDesk } from "./desk";

const MOST_LISTED = 30;

function ChangeLine({ change: { place, before, after, setAside } }: { change: Sitting["changes"][number] }) {
  const { schema, shown, edit, readOnly } = useDesk();
  const [was, is] = [before, after].map((entry) => describeEntry(schema, place, entry));
  const earlier = setAside ? after : before;
  const canRestore = !readOnly && earlier && !earlier.rows && shown[place] && earlier.value !== shown[place].value;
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
      {outcome && <span className="text-muted">, {outcome}</span>}
      {after?.reason !== before?.reason && after?.reason && (
        <span className="text-muted">, because “{after.reason}”</span>
      )}{" "}
      {canRestore && (
        <button
          type="button"
          className="link text-xs"
          onClick={() => edit({ [place]: edited(shown[place], { value: earlier.value, source: earlier.source }) })}
        >
          Put back
        </button>
      )}
    </li>
  );
}

export function HistoryView() {
  const { editor, review } = useDesk();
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
            {sittingsOf(revisions).map(({ number, author, createdAt, changes }) => (
              <li key={number}>
                <p className="text-muted text-xs">
                  <span className="font-medium text-ink">{author ?? "Imported"}</span>, <Time value={createdAt} />
                </p>
                <ul className="mt-1 flex flex-col gap-0.5 border-l-2 pl-3">
                  {changes.slice(0, MOST_LISTED).map((change) => (
                    <ChangeLine key={`${change.place} ${change.setAside}`} change={change} />
                  ))}
                  {changes.length > MOST_LISTED && (
                    <li className="text-muted">and {formatCount(changes.length - MOST_LISTED, "more change")}</li>
                  )}
                </ul>
              </li>
            ))}
          </ol>
        )
      }
    </Loaded>
  );
}
