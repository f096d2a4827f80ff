"use client";

import clsx from "clsx";
import { sumBy } from "es-toolkit";
import { useRouter } from "next/navigation";
import { useState } from "react";
import { useDropzone } from "react-dropzone";
import { toast } from "sonner";
import { call, type ResultOf } from "@/components/call";
import { Button } from "@/components/ui/button";
import { Card } from "@/components/ui/card";
import { Notice } from "@/components/ui/notice";
import { useAction } from "@/components/use-action";
import { messageOf } from "@/lib/errors";
import { formatCount } from "@/lib/format";
import { ColumnMatches, DocumentMatches, type Matching } from "./match-tables";

type Chosen = { name: string; base64: string };

const base64Of = (file: File) =>
  new Promise<string>((resolve, reject) => {
    const reader = new FileReader();
    reader.onload = () => resolve(String(reader.result).replace(/^[^,]*,?/, ""));
    reader.onerror = () => reject(reader.error);
    reader.readAsDataURL(file);
  });

/** Takes one file of labels, shows how it matches, and imports it once a person agrees. */
export function LabelImport({ projectId }: { projectId: string }) {
  const router = useRouter();
  const [file, setFile] = useState<Chosen>();
  const [matching, setMatching] = useState<Matching>({});
  const [preview, setPreview] = useState<ResultOf<"importLabelFile">>();
  const [error, setError] = useState<string>();
  const { busy, act } = useAction();

  async function look(chosen: Chosen, next: Matching) {
    setFile(chosen);
    setMatching(next);
    try {
      setPreview(await call("importLabelFile", { projectId, ...chosen, matching: next }));
      setError(undefined);
    } catch (failure) {
      setError(messageOf(failure));
    }
  }
  const { getRootProps, getInputProps, isDragActive, open } = useDropzone({
    multiple: false,
    noClick: true,
    noKeyboard: true,
    onDropAccepted: ([dropped]) =>
      act(async () => {
        setPreview(undefined);
        await look({ name: dropped.name, base64: await base64Of(dropped) }, {});
      }),
  });

  const matched = preview?.rows.filter(({ document }) => document !== null) ?? [];
  const summary = `${formatCount(
    sumBy(matched, ({ values }) => values),
    "value",
  )} for ${formatCount(matched.length, "document")}`;
  async function apply(chosen: Chosen) {
    await call("importLabelFile", { projectId, ...chosen, matching, apply: true });
    toast.success(`Imported ${summary}.`);
    router.push(`/projects/${projectId}`);
  }

  return (
    <Card
      title="Bring labels in"
      description="CSV, XLSX, JSON or JSON Lines, with a column of file names. Nothing changes until you import."
    >
      <div className="flex flex-col gap-4">
        <div
          {...getRootProps()}
          className={clsx(
            "flex items-center justify-center gap-3 rounded-lg border border-dashed p-5",
            isDragActive ? "border-accent bg-accent-soft" : "border-line-strong",
          )}
        >
          <input {...getInputProps({ "aria-label": "File of labels" })} />
          <span className={file ? "font-medium" : "text-muted"}>{file?.name ?? "Drop a file of labels here"}</span>
          <Button onClick={open} busy={busy}>
            {file ? "Choose another" : "Choose a file"}
          </Button>
        </div>
        {error && <Notice tone="wrong">{error}</Notice>}
        {file && preview && (
          <>
            {preview.isNewSchema && (
              <Notice tone="accent">This project has no fields yet, so it gets them from this file.</Notice>
            )}
            <ColumnMatches preview={preview} matching={matching} onChange={(next) => act(() => look(file, next))} />
            <DocumentMatches rows={preview.rows} />
            <Button
              variant="primary"
              className="self-end"
              disabled={busy || !!error || matched.length === 0 || preview.unsettled.length > 0}
              onClick={() => act(() => apply(file))}
            >
              Import {summary}
            </Button>
          </>
        )}
      </div>
    </Card>
  );
}
