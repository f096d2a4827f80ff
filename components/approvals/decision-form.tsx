"use client";

import type { ReactNode } from "react";
import { Button } from "@/components/ui/button";
import { Textarea } from "@/components/ui/field";
import { submitTo } from "@/components/ui/form";
import { useAction } from "@/components/use-action";

interface DecisionFormProps {
  submit: string;
  needsReason?: boolean;
  decide(note: string): Promise<unknown>;
  children?: ReactNode;
}

export function DecisionForm({ submit, needsReason, decide, children }: DecisionFormProps) {
  const { act, busy } = useAction();
  return (
    <form className="flex flex-col gap-4" onSubmit={submitTo(({ text }) => act(() => decide(text("note") ?? "")))}>
      {children}
      <Textarea
        label={needsReason ? "Why it should go live despite a failed check" : "Note (optional)"}
        name="note"
        rows={2}
        required={needsReason}
        hint="Kept with your name and the time."
      />
      <Button type="submit" variant="primary" busy={busy} className="self-end">
        {submit}
      </Button>
    </form>
  );
}
