"use client";

import { useMemo } from "react";
import { Button } from "@/components/ui/button";
import { Notice } from "@/components/ui/notice";
import { enteredValues } from "@/lib/labels/plain-values";
import { editOfJson } from "@/lib/review/json-edits";
import type { JsonObject } from "@/lib/values/json";
import { useReview } from "./review-state";

export type JsonText = { original: JsonObject; text: string };

/** The text is its owner's, so that a look at the form does not lose it. */
export function JsonView({ typed, setTyped }: { typed?: JsonText; setTyped(typed?: JsonText): void }) {
  const { schema, shown, review, edit, readOnly } = useReview();
  const values = useMemo(() => enteredValues(schema, shown), [schema, shown]);
  const { entries, problems } = typed
    ? editOfJson({ schema, pages: review.pages, shown, ...typed })
    : { entries: {}, problems: [] };

  function save() {
    edit(entries);
    setTyped(undefined);
  }
  return (
    <div className="flex h-full flex-col gap-2 px-4 py-2">
      <textarea
        aria-label="Values as JSON"
        aria-invalid={problems.length > 0}
        spellCheck={false}
        readOnly={readOnly}
        value={typed?.text ?? JSON.stringify(values, null, 2)}
        onChange={({ target }) => setTyped({ original: typed?.original ?? values, text: target.value })}
        className="min-h-40 flex-1 resize-none rounded-md border border-line-strong bg-surface p-3 font-mono text-xs aria-invalid:outline-wrong!"
      />
      {problems.length > 0 && <Notice tone="wrong">{problems.slice(0, 5).join(" ")}</Notice>}
      <div className="flex items-center gap-2">
        <Button size="sm" variant="primary" disabled={!typed || problems.length > 0} onClick={save}>
          Confirm the changes
        </Button>
        <Button size="sm" variant="ghost" disabled={!typed} onClick={() => setTyped(undefined)}>
          Discard
        </Button>
        <span className="text-muted text-xs">null is blank on the form.</span>
      </div>
    </div>
  );
}
