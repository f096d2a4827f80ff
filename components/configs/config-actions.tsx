"use client";

import { Pin, PinOff } from "lucide-react";
import { useState } from "react";
import { call } from "@/components/call";
import { Button } from "@/components/ui/button";
import { Dialog } from "@/components/ui/dialog";
import { submitTo } from "@/components/ui/form";
import { useAction } from "@/components/use-action";
import { NotesFields } from "./notes-fields";
import { SpendLimitInput } from "./spend-limit-input";

type Ids = { projectId: string; configId: string };

export function PinConfig({ pinned, ...ids }: Ids & { pinned: boolean }) {
  const { busy, act } = useAction();
  const Icon = pinned ? PinOff : Pin;
  return (
    <Button size="sm" disabled={busy} onClick={() => act(() => call("updateConfig", { ...ids, pinned: !pinned }))}>
      <Icon aria-hidden /> {pinned ? "Unpin the baseline" : "Pin as the baseline"}
    </Button>
  );
}

export function EditNotes({ name, hours, ...ids }: Ids & { name: string | null; hours: number | null }) {
  const [open, setOpen] = useState(false);
  const { busy, act } = useAction();
  const save = submitTo(({ text, number }) => {
    // Only what was edited is sent, so that a colleague's change to the other stays.
    const edited = {
      ...(text("name") !== name && { name: text("name") }),
      ...(number("hours") !== hours && { hours: number("hours") }),
    };
    act(() => call("updateConfig", { ...ids, ...edited }).then(() => setOpen(false)));
  });
  return (
    <Dialog
      title="Name and hours"
      description="Comparisons show both."
      trigger={<Button size="sm">Name and hours</Button>}
      open={open}
      onOpenChange={setOpen}
    >
      <form className="grid grid-cols-2 gap-3" onSubmit={save}>
        <NotesFields name={name} hours={hours} />
        <Button type="submit" variant="primary" busy={busy} className="col-span-2 justify-self-end">
          Save
        </Button>
      </form>
    </Dialog>
  );
}

interface EvaluateProps extends Ids {
  /** Without one, on the labels as they are now. */
  snapshotId?: string;
  /** Whether it calls a model. Then a limit is asked for first. */
  paid: boolean;
  evaluating: boolean;
  onAsked?(): unknown;
  children: string;
}

export function Evaluate({ projectId, configId, snapshotId, paid, evaluating, onAsked, children }: EvaluateProps) {
  const [open, setOpen] = useState(false);
  const { busy, act } = useAction();
  const ask = (spendLimit?: number) =>
    act(async () => {
      await call("evaluateConfig", { projectId, configId, snapshotId, spendLimit });
      setOpen(false);
      await onAsked?.();
    });
  return (
    <>
      <Button
        size="sm"
        className="print:hidden"
        busy={busy || evaluating}
        onClick={() => (paid ? setOpen(true) : ask())}
      >
        {evaluating ? "Measuring" : children}
      </Button>
      <Dialog
        title={children}
        description="This calls a model for each document. Answers that were given before cost nothing."
        open={open}
        onOpenChange={setOpen}
      >
        <form
          className="flex items-end gap-3"
          onSubmit={submitTo(({ number }) => ask(number("spendLimit") ?? undefined))}
        >
          <SpendLimitInput className="flex-1" />
          <Button type="submit" variant="primary" busy={busy}>
            Measure
          </Button>
        </form>
      </Dialog>
    </>
  );
}
