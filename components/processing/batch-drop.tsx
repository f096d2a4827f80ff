"use client";

import { call } from "@/components/call";
import { FileDrop } from "@/components/import/file-drop";
import { type Upload, uploadEach } from "@/components/import/upload";

export function BatchDrop({ projectId }: { projectId: string }) {
  async function send(uploads: Upload[], onChange: () => void) {
    const { id: batchId } = await call("startBatch", { projectId });
    const files = await uploadEach(`/api/projects/${projectId}/batches/${batchId}/files`, uploads, onChange);
    if (files.length > 0) await call("reportUnsent", { projectId, batchId, files });
    return `/projects/${projectId}/process/${batchId}`;
  }
  return <FileDrop label="Documents to process" send={send} compact />;
}
