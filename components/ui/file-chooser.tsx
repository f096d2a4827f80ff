"use client";

import clsx from "clsx";
import { useDropzone } from "react-dropzone";
import { Button } from "./button";

interface FileChooserProps {
  /** For screen readers. */
  label: string;
  prompt: string;
  /** What is chosen now, in words. */
  chosen?: string;
  multiple?: boolean;
  busy?: boolean;
  onFiles(files: File[]): void;
}

/** A small place to drop or choose files that are read in the page. */
export function FileChooser({ label, prompt, chosen, multiple = false, busy, onFiles }: FileChooserProps) {
  const { getRootProps, getInputProps, isDragActive, open } = useDropzone({
    multiple,
    noClick: true,
    noKeyboard: true,
    onDropAccepted: onFiles,
  });
  return (
    <div
      {...getRootProps()}
      className={clsx(
        "flex items-center justify-center gap-3 rounded-lg border border-dashed p-5",
        isDragActive ? "border-accent bg-accent-soft" : "border-line-strong",
      )}
    >
      <input {...getInputProps({ "aria-label": label })} />
      <span className={chosen ? "font-medium" : "text-muted"}>{chosen ?? prompt}</span>
      <Button onClick={open} busy={busy}>
        {chosen ? "Choose another" : multiple ? "Choose files" : "Choose a file"}
      </Button>
    </div>
  );
}

export const base64Of = (file: File) =>
  new Promise<string>((resolve, reject) => {
    const reader = new FileReader();
    reader.onload = () => resolve(String(reader.result).replace(/^[^,]*,?/, ""));
    reader.onerror = () => reject(reader.error);
    reader.readAsDataURL(file);
  });
