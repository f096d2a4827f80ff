import { Ban, Undo2 } from "lucide-react";
import { useState } from "react";
import { call } from "@/components/call";
import { Button } from "@/components/ui/button";
import { Dialog } from "@/components/ui/dialog";
import { Input } from "@/components/ui/field";
import { submitTo } from "@/components/ui/form";
import { useAction } from "@/components/use-action";

type Props = {
  ids: { projectId: string; jobId: string };
  rejection: string | null;
  onChange(isRejected: boolean): void;
};

export function RejectButton({ ids, rejection, onChange }: Props) {
  const [open, setOpen] = useState(false);
  const { busy, act } = useAction();
  const reject = (reason: string | null) =>
    act(async () => {
      await call("rejectDocument", { ...ids, reason });
      setOpen(false);
      onChange(reason !== null);
    });

  if (rejection !== null) {
    return (
      <Button size="sm" busy={busy} title={`Rejected: ${rejection}`} onClick={() => reject(null)}>
        <Undo2 aria-hidden />
        Undo the rejection
      </Button>
    );
  }
  return (
    <Dialog
      title="Reject this document"
      description="It leaves the queue, and its result gives your reason in place of values."
      open={open}
      onOpenChange={setOpen}
      trigger={
        <Button size="sm">
          <Ban aria-hidden />
          Reject
        </Button>
      }
    >
      <form className="flex items-end gap-2" onSubmit={submitTo(({ text }) => reject(text("reason") ?? ""))}>
        <Input
          label="Reason"
          name="reason"
          placeholder="Not an invoice"
          required
          autoFocus
          maxLength={500}
          className="flex-1"
        />
        <Button type="submit" variant="primary" busy={busy}>
          Reject
        </Button>
      </form>
    </Dialog>
  );
}
