"use client";

import { useState } from "react";
import { call } from "@/components/call";
import { FileDrop } from "@/components/import/file-drop";
import { type Upload, uploadEach } from "@/components/import/upload";
import { Textarea } from "@/components/ui/field";

export function BatchDrop({ projectId, needsQuestions }: { projectId: string; needsQuestions: boolean }) {
  const [questions, setQuestions] = useState("");
  async function send(uploads: Upload[], onChange: () => void) {
    const { id: batchId } = await call("startBatch", { projectId, questions });
    const files = await uploadEach(`/api/projects/${projectId}/batches/${batchId}/files`, uploads, onChange);
    if (files.length > 0) await call("reportUnsent", { projectId, batchId, files });
    return `/projects/${projectId}/process/${batchId}`;
  }
  return (
    <>
      {needsQuestions && (
        <Textarea
          label="Questions"
          hint="One a line. They are asked of each document that you drop."
          value={questions}
          onChange={({ target }) => setQuestions(target.value)}
        />
      )}
      <FileDrop label="Documents to process" send={send} compact />
    </>
  );
}
