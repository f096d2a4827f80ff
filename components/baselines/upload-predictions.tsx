"use client";

import { Upload } from "lucide-react";
import { useRouter } from "next/navigation";
import { useState } from "react";
import { call } from "@/components/call";
import { LeftOut } from "@/components/configs/left-out";
import { NotesFields } from "@/components/configs/notes-fields";
import { ConventionChoices, type Matching } from "@/components/exchange/match-tables";
import { Button } from "@/components/ui/button";
import { Dialog } from "@/components/ui/dialog";
import { Checkbox, Input } from "@/components/ui/field";
import { base64Of, FileChooser } from "@/components/ui/file-chooser";
import { submitTo } from "@/components/ui/form";
import { Loaded } from "@/components/ui/loaded";
import { Notice } from "@/components/ui/notice";
import { useAction } from "@/components/use-action";
import { useCall } from "@/components/use-call";
import { formatCount } from "@/lib/format";

type Files = { name: string; base64: string }[];

function Details({ projectId, files }: { projectId: string; files: Files }) {
  const router = useRouter();
  const { busy, act } = useAction();
  const [matching, setMatching] = useState<Matching>({});
  const request = { projectId, files, matching };

  const upload = submitTo((answers) =>
    act(async () => {
      const cost = answers.number("cost");
      const { id: configId } = await call("uploadPredictions", {
        ...request,
        name: answers.text("name"),
        hours: answers.number("hours"),
        costPerPage: cost === null ? null : cost / 1000,
      });
      if (answers.isTicked("pin")) await call("updateConfig", { projectId, configId, pinned: true });
      router.push(`/projects/${projectId}/configs/${configId}`);
    }),
  );

  return (
    <Loaded from={useCall("previewPredictions", request, { keepPreviousData: true, shouldRetryOnError: false })}>
      {({ documents, judged, missing, problems, problemCount, unsettled }) => (
        <form className="flex flex-col gap-4" onSubmit={upload}>
          <Notice tone={missing > 0 ? "doubt" : "good"}>
            Predictions for {formatCount(documents, "document")}.{" "}
            {missing > 0
              ? `There are none for ${missing} of the ${judged} that it will be compared on, and those count as wrong.`
              : `They cover all ${judged} that it will be compared on.`}
          </Notice>
          <LeftOut
            title={problemCount > problems.length ? `The first of ${problemCount} problems` : "Problems"}
            items={problems}
          />
          <ConventionChoices unsettled={unsettled} matching={matching} onChange={setMatching} />
          <div className="grid grid-cols-3 gap-3">
            <NotesFields name="Our current system" />
            <Input
              label="Cost per 1,000 pages ($)"
              name="cost"
              type="number"
              min={0}
              step="any"
              placeholder="Unknown"
            />
          </div>
          <div className="flex items-center justify-between">
            <Checkbox label="Pin as the baseline" name="pin" defaultChecked />
            <Button type="submit" variant="primary" busy={busy} disabled={unsettled.length > 0 || missing === judged}>
              Upload and score
            </Button>
          </div>
        </form>
      )}
    </Loaded>
  );
}

export function UploadPredictions({ projectId }: { projectId: string }) {
  const [files, setFiles] = useState<Files>();
  const { busy, act } = useAction();
  const read = async (chosen: (File & { path?: string })[]) =>
    setFiles(
      await Promise.all(chosen.map(async (file) => ({ name: file.path ?? file.name, base64: await base64Of(file) }))),
    );
  const trigger = (
    <Button>
      <Upload aria-hidden /> Upload predictions
    </Button>
  );
  return (
    <Dialog
      size="md"
      trigger={trigger}
      title="Upload your current system's predictions"
      description="One JSON file for each document, named like it; or one CSV, XLSX or JSON Lines file with a column of file names."
    >
      <div className="flex flex-col gap-4">
        <FileChooser
          multiple
          label="Files of predictions"
          prompt="Drop files or a folder here"
          chosen={files && formatCount(files.length, "file")}
          busy={busy}
          onFiles={(chosen) => act(() => read(chosen))}
        />
        {files && <Details projectId={projectId} files={files} />}
      </div>
    </Dialog>
  );
}
