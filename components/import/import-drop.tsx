"use client";

import { useState } from "react";
import { call } from "@/components/call";
import { Checkbox } from "@/components/ui/field";
import { LIMITS_IN_WORDS } from "@/lib/exchange/import-limits";
import { FileDrop } from "./file-drop";
import { type Upload, uploadEach } from "./upload";

/** Takes files, uploads them, and then goes to the page of their import. */
export function ImportDrop({ projectId, canRunAgain }: { projectId: string; canRunAgain?: boolean }) {
  const [runAgain, setRunAgain] = useState(false);
  async function send(uploads: Upload[], onChange: () => void) {
    const { id: importId } = await call("startImport", { projectId });
    const failed = await uploadEach(`/api/projects/${projectId}/imports/${importId}/files`, uploads, onChange);
    await call("submitImport", { projectId, importId, failed });
    return `/projects/${projectId}/import?id=${importId}${runAgain ? "&then=run" : ""}`;
  }
  return (
    <div className="flex flex-col gap-4">
      <FileDrop label="Files to import" send={send}>
        {canRunAgain && (
          <Checkbox
            label="Then run again, with the settings of the last run"
            className="mt-5"
            checked={runAgain}
            onChange={(event) => setRunAgain(event.target.checked)}
          />
        )}
      </FileDrop>
      <dl className="grid gap-x-8 gap-y-3 px-1 text-[13px] md:grid-cols-3 [&_dd]:text-muted [&_dt]:font-medium">
        <div>
          <dt>No labels yet?</dt>
          <dd>Drop the documents alone. You label them here, and DocTune drafts more for you with each one.</dd>
        </div>
        <div>
          <dt>Labels already?</dt>
          <dd>Put a.json beside a.pdf. A schema.json, and folders named eval and test, are used if they are there.</dd>
        </div>
        <div>
          <dt>Limits</dt>
          <dd>{LIMITS_IN_WORDS}</dd>
        </div>
      </dl>
    </div>
  );
}
