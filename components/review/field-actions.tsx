"use client";

import { CircleHelp, CircleSlash, Eraser, EyeOff, MessageSquareQuote } from "lucide-react";
import { Button } from "@/components/ui/button";
import { cleared, withoutValue } from "@/lib/review/edits";
import { locate } from "@/lib/review/locate";
import { withCell } from "@/lib/review/table-edits";
import { readsFields } from "@/lib/schema/tasks";
import { useKeys } from "./keys";
import { useReview } from "./review-state";

/** What can be said of the active field besides its value. */
export function FieldActions() {
  const { schema, shown, label, active, owner, edit, settle, setNote, goTo } = useReview();
  const found = active ? locate(schema, shown, active) : undefined;

  function say(state: "confirmed" | "illegible") {
    if (!found) return;
    const { place, field, cell } = found;
    const { entry, entries } = withoutValue(
      shown,
      place,
      cell && state === "confirmed" ? "drafted" : state,
      field.kind === "list",
    );
    if (cell) edit({ ...entries, ...withCell(shown, cell, place, entry) });
    else settle(place, entries);
  }

  function startAgain(place: string) {
    edit(cleared(label, place));
    goTo(place);
  }

  const hasValues = readsFields(schema);
  const actions = [
    { key: "b", icon: CircleSlash, name: "Blank", hint: "Blank on the form", run: found && (() => say("confirmed")) },
    {
      key: "i",
      icon: EyeOff,
      name: "Illegible",
      hint: "There, but it cannot be read",
      run: found && (() => say("illegible")),
    },
    {
      key: "q",
      icon: CircleHelp,
      name: "Ask",
      hint: "Needs clarification",
      run: owner && (() => setNote({ place: owner, kind: "question" })),
    },
    {
      key: "r",
      icon: MessageSquareQuote,
      name: "Reason",
      hint: "Say why",
      run: owner && (() => setNote({ place: owner, kind: "reason" })),
    },
    {
      key: "x",
      icon: Eraser,
      name: "Reset",
      hint: "Make it unlabelled again",
      run: owner && label[owner] && (() => startAgain(owner)),
    },
  ].filter(({ key }) => hasValues || !"bi".includes(key));
  useKeys(Object.fromEntries(actions.map(({ key, run }) => [`alt+${key}`, run || undefined])));

  return (
    <div role="toolbar" aria-label="This field" className="flex shrink-0 flex-wrap gap-0.5 border-t px-2 py-1.5">
      {actions.map(({ key, icon: Icon, name, hint, run }) => (
        <Button
          key={key}
          size="sm"
          variant="ghost"
          title={`${hint} (Alt+${key.toUpperCase()})`}
          disabled={!run}
          onMouseDown={(event) => event.preventDefault()}
          onClick={run || undefined}
        >
          <Icon aria-hidden /> {name}
        </Button>
      ))}
    </div>
  );
}
