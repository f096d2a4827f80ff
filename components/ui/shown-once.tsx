"use client";

import { Check, Copy } from "lucide-react";
import { useRef, useState } from "react";
import { Button } from "./button";
import { Dialog } from "./dialog";
import { Input } from "./field";

export type Secret = { title: string; description: string; label: string; value: string };

/** Hands over a link or a key that the server does not keep. */
export function ShownOnce({ secret, onClose }: { secret: Secret; onClose(): void }) {
  const input = useRef<HTMLInputElement>(null);
  const [copied, setCopied] = useState(false);
  function copy() {
    input.current?.select();
    // The newer clipboard API is missing when colleagues come in over plain HTTP.
    setCopied(document.execCommand("copy"));
  }
  return (
    <Dialog title={secret.title} description={secret.description} size="md" open onOpenChange={onClose}>
      <div className="flex items-end gap-2">
        <Input ref={input} label={secret.label} value={secret.value} readOnly className="flex-1" />
        <Button variant="primary" onClick={copy}>
          {copied ? <Check aria-hidden /> : <Copy aria-hidden />}
          {copied ? "Copied" : "Copy"}
        </Button>
      </div>
    </Dialog>
  );
}
