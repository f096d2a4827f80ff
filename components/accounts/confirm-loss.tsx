"use client";

import { Button } from "@/components/ui/button";
import { Dialog } from "@/components/ui/dialog";
import { useAction } from "@/components/use-action";

/** A change that takes access from someone. */
export type Loss = {
  title: string;
  description: string;
  /** The names of the API keys that it revokes. */
  keys: string[];
  /** What its button says. */
  verb: string;
  apply(): Promise<unknown>;
};

export function ConfirmLoss({ loss, onClose }: { loss: Loss; onClose(): void }) {
  const { busy, act } = useAction();
  return (
    <Dialog open title={loss.title} description={loss.description} onOpenChange={onClose}>
      {loss.keys.length > 0 && (
        <p className="wrap-anywhere mb-4 text-doubt">
          Programs that use these API keys will stop working: {loss.keys.join(", ")}.
        </p>
      )}
      <div className="flex justify-end gap-2">
        <Button onClick={onClose}>Cancel</Button>
        <Button variant="danger" busy={busy} onClick={() => act(() => loss.apply().then(onClose))}>
          {loss.verb}
        </Button>
      </div>
    </Dialog>
  );
}
