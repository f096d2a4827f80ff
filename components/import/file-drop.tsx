"use client";

import clsx from "clsx";
import { sumBy, throttle } from "es-toolkit";
import { UploadCloud } from "lucide-react";
import { useRouter } from "next/navigation";
import { type ReactNode, useRef, useState } from "react";
import { useDropzone } from "react-dropzone";
import { Button } from "@/components/ui/button";
import { Card } from "@/components/ui/card";
import { Notice } from "@/components/ui/notice";
import { Progress } from "@/components/ui/progress";
import { useLeaveWarning } from "@/components/use-leave-warning";
import { messageOf } from "@/lib/errors";
import { cleanName, isClutter, unusedName } from "@/lib/exchange/file-names";
import { checkCount } from "@/lib/exchange/import-limits";
import { formatCount } from "@/lib/format";
import { FileList } from "./file-list";
import type { Upload } from "./upload";

const MOST_LISTED = 100;

/** A file from a dropped folder knows its path. */
type DroppedFile = File & { path?: string };

function uploadsOf(files: DroppedFile[]): Upload[] {
  const taken = new Set<string>();
  return files
    .map((file) => ({ file, path: cleanName(file.webkitRelativePath || file.path || file.name) }))
    .filter(({ path }) => !isClutter(path))
    .map(({ file, path }) => {
      const name = unusedName(path, taken);
      taken.add(name);
      return { name, file, sent: 0 };
    });
}

interface FileDropProps {
  label: string;
  /** Uploads the files and returns the page to go to. */
  send(uploads: Upload[], onChange: () => void): Promise<string>;
  compact?: boolean;
  children?: ReactNode;
}

/** Takes files, a folder or a ZIP, and shows their upload. */
export function FileDrop({ label, send, compact, children }: FileDropProps) {
  const router = useRouter();
  const folderInput = useRef<HTMLInputElement>(null);
  const [uploads, setUploads] = useState<Upload[]>();
  const [error, setError] = useState<string>();
  useLeaveWarning(uploads !== undefined);

  async function start(files: DroppedFile[]) {
    const all = uploadsOf(files);
    setError(all.length === 0 ? "There were no files in that." : undefined);
    if (all.length === 0) return;
    const show = throttle(() => setUploads([...all]), 100);
    show();
    try {
      checkCount(all.length);
      router.push(await send(all, show));
    } catch (failure) {
      show.cancel();
      setUploads(undefined);
      setError(messageOf(failure));
    }
  }
  const { getRootProps, getInputProps, isDragActive, open } = useDropzone({
    onDrop: start,
    noClick: true,
    noKeyboard: true,
  });

  if (uploads) return <Uploading uploads={uploads} />;
  return (
    <div className="flex flex-col gap-4">
      {error && <Notice tone="wrong">{error}</Notice>}
      <div
        {...getRootProps()}
        className={clsx(
          "flex flex-col items-center rounded-xl border-2 border-dashed px-6 text-center transition-colors",
          compact ? "py-5" : "py-14",
          isDragActive ? "border-accent bg-accent-soft" : "border-line-strong bg-surface",
        )}
      >
        <input {...getInputProps({ "aria-label": label })} />
        <input
          ref={folderInput}
          type="file"
          hidden
          {...{ webkitdirectory: "" }}
          onChange={({ target }) => start([...(target.files ?? [])])}
        />
        {!compact && <UploadCloud aria-hidden className="mb-3 size-9 text-accent" strokeWidth={1.5} />}
        <p className="font-semibold text-base">Drop files, a folder or a ZIP here</p>
        <p className="mt-1 text-muted">PDFs, scans, photos, Word and Excel files, or e-mails with these attached</p>
        <div className="mt-5 flex gap-2">
          <Button variant="primary" onClick={open}>
            Choose files
          </Button>
          <Button onClick={() => folderInput.current?.click()}>Choose a folder</Button>
        </div>
        {children}
      </div>
    </div>
  );
}

function Uploading({ uploads }: { uploads: Upload[] }) {
  const left = uploads.filter(({ sent, failure }) => sent < 1 || failure);
  const done = uploads.filter(({ sent }) => sent === 1).length;
  return (
    <Card flush>
      <div className="p-4">
        <p role="status" className="mb-2 font-medium">
          Uploading: {done} of {formatCount(uploads.length, "file")}. Keep this page open.
        </p>
        <Progress
          label="Upload"
          value={sumBy(uploads, ({ sent, file }) => sent * file.size)}
          max={sumBy(uploads, ({ file }) => file.size)}
        />
      </div>
      <FileList
        total={left.length}
        files={left
          .slice(0, MOST_LISTED)
          .map(({ name, sent, failure }) =>
            failure
              ? { name, outcome: "refused", message: failure }
              : { name, outcome: "waiting", message: null, sent },
          )}
      />
    </Card>
  );
}
