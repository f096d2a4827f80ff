"use client";

import { sumBy } from "es-toolkit";
import { useRouter } from "next/navigation";
import { useState } from "react";
import { toast } from "sonner";
import { call, type ResultOf } from "@/components/call";
import { Button } from "@/components/ui/button";
import { Card } from "@/components/ui/card";
import { base64Of, FileChooser } from "@/components/ui/file-chooser";
import { Notice } from "@/components/ui/notice";
import { useAction } from "@/components/use-action";
import { messageOf } from "@/lib/errors";
import { formatCount } from "@/lib/format";
import { ColumnMatches, DocumentMatches, type Matching } from "./match-tables";

type Chosen = { name: string; base64: string };

function summaryOf(rows: ResultOf<"importLabelFile">["rows"]): string {
  const changing = rows.filter(({ changed }) => changed > 0);
  return `${formatCount(
    sumBy(changing, ({ values }) => values),
    "value",
  )} for ${formatCount(changing.length, "document")}`;
}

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
  const choose = ([dropped]: File[]) =>
    act(async () => {
      setPreview(undefined);
      await look({ name: dropped.name, base64: await base64Of(dropped) }, {});
    });

  const changing = preview?.rows.filter(({ changed }) => changed > 0) ?? [];
  const replaced = sumBy(changing, ({ replaced }) => replaced.length);
  async function apply(chosen: Chosen) {
    const { rows } = await call("importLabelFile", { projectId, ...chosen, matching, apply: true });
    toast.success(`Imported ${summaryOf(rows)}.`);
    router.push(`/projects/${projectId}/documents`);
  }

  return (
    <Card
      title="Bring labels in"
      description="CSV, XLSX, JSON or JSON Lines, with a column of file names. Nothing changes until you import."
    >
      <div className="flex flex-col gap-4">
        <FileChooser
          label="File of labels"
          prompt="Drop a file of labels here"
          chosen={file?.name}
          busy={busy}
          onFiles={choose}
        />
        {error && <Notice tone="wrong">{error}</Notice>}
        {file && preview && (
          <>
            {preview.isNewSchema && (
              <Notice tone="accent">This project has no fields yet, so it gets them from this file.</Notice>
            )}
            <ColumnMatches preview={preview} matching={matching} onChange={(next) => act(() => look(file, next))} />
            {replaced > 0 && (
              <Notice tone="doubt">
                This replaces {formatCount(replaced, "label")} from an earlier import. The notes below name each, and
                each document's history keeps the old value.
              </Notice>
            )}
            <DocumentMatches rows={preview.rows} />
            <Button
              variant="primary"
              className="self-end"
              disabled={busy || !!error || changing.length === 0 || preview.unsettled.length > 0}
              onClick={() => act(() => apply(file))}
            >
              {changing.length > 0 ? `Import ${summaryOf(changing)}` : "Nothing to import"}
            </Button>
          </>
        )}
      </div>
    </Card>
  );
}
