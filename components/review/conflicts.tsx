"use client";

import { groupBy } from "es-toolkit";
import { Button } from "@/components/ui/button";
import { describeEntry, describePlace, titleOf } from "@/lib/labels/describe";
import { ownerOf } from "@/lib/review/edits";
import { useReview } from "./review-state";

/** Everyone sees both values, until whoever edits the document chooses. The other stays in the history. */
export function Conflicts() {
  const { schema, shown, review, editor, readOnly } = useReview();
  const byField = groupBy(review.conflicts, ({ place }) => ownerOf(schema, shown, place) ?? place);
  const cards = Object.entries(byField).map(([field, conflicts]) => {
    const places = conflicts.map(({ place }) => place);
    const side = (take: "saved" | "set-aside", who: string | null) => (
      <div className="flex items-center gap-2 rounded bg-surface px-2 py-1.5 text-ink">
        <p className="min-w-0 flex-1 break-words">
          <span className="block text-muted text-xs">
            {take === "saved" ? "Saved" : "Set aside"}
            {who && `: ${who}`}
          </span>
          {conflicts
            .slice(0, 8)
            .map(({ place, setAside }) =>
              describeEntry(schema, place, take === "saved" ? (review.label[place] ?? null) : setAside),
            )
            .join(", ")}
        </p>
        <Button size="sm" disabled={readOnly} onClick={() => editor.resolve(places, take)}>
          {take === "saved" ? "Keep this" : "Use this instead"}
        </Button>
      </div>
    );
    return (
      <div
        key={field}
        role="alert"
        className="flex shrink-0 flex-col gap-1.5 border-b bg-wrong-soft px-4 py-3 text-[13px]"
      >
        <p className="font-medium text-wrong">
          An edit to “{describePlace(schema, field, titleOf)}” was set aside. Which is right?
        </p>
        {side("saved", conflicts[0].savedBy)}
        {side("set-aside", conflicts[0].setAsideBy)}
      </div>
    );
  });
  return <div className="max-h-2/5 shrink-0 overflow-y-auto">{cards}</div>;
}
