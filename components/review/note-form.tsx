"use client";

import { type ReactNode, useState, useTransition } from "react";
import { Button } from "@/components/ui/button";
import { Textarea } from "@/components/ui/field";
import { messageOf } from "@/lib/errors";
import { isEnter } from "./keys";

interface NoteFormProps {
  label: string;
  hint?: string;
  initial?: string;
  required?: boolean;
  autoFocus?: boolean;
  /** The words on the button. */
  action: string;
  /** `other` tells that the button of that name was pressed. */
  onSubmit(text: string, other: boolean): unknown;
  other?: string;
  onCancel?(): void;
  onInput?(): void;
  children?: ReactNode;
}

/** A few sentences, sent with Enter. If sending fails they stay, with the reason. */
export function NoteForm({ initial = "", action, other, onSubmit, onCancel, children, ...field }: NoteFormProps) {
  const [text, setText] = useState(initial);
  const [error, setError] = useState<string>();
  const [busy, start] = useTransition();
  const disabled = busy || (field.required && text.trim() === "");

  const submit = (isOther: boolean) =>
    start(async () => {
      try {
        await onSubmit(text, isOther);
      } catch (failure) {
        setError(messageOf(failure));
      }
    });

  return (
    <div className="flex flex-col gap-2">
      <Textarea
        {...field}
        rows={2}
        maxLength={4000}
        value={text}
        error={error}
        onChange={(event) => setText(event.target.value)}
        onKeyDown={(event) => {
          if (event.key === "Escape") onCancel?.();
          if (isEnter(event) && !disabled) submit(false);
        }}
      />
      <div className="flex flex-wrap gap-1.5">
        <Button size="sm" variant="primary" disabled={disabled} onClick={() => submit(false)}>
          {action}
        </Button>
        {other && (
          <Button size="sm" disabled={disabled} onClick={() => submit(true)}>
            {other}
          </Button>
        )}
        {onCancel && (
          <Button size="sm" variant="ghost" onClick={onCancel}>
            Cancel
          </Button>
        )}
        {children}
      </div>
    </div>
  );
}
