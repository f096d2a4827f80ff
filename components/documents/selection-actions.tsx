"use client";

import { toast } from "sonner";
import { call, type ResultOf } from "@/components/call";
import { Button } from "@/components/ui/button";
import { Dialog } from "@/components/ui/dialog";
import { Input } from "@/components/ui/field";
import { useAction } from "@/components/use-action";
import { formatCount } from "@/lib/format";
import type { Split } from "@/lib/labels/split";
import { SPLIT_NAMES } from "./wording";

interface SelectionActionsProps {
  project: ResultOf<"getProject">;
  documentIds: string[];
  onDone(): void;
}

export function SelectionActions({ project, documentIds, onDone }: SelectionActionsProps) {
  const { busy, act } = useAction();
  const chosen = { projectId: project.id, documentIds };
  const documents = formatCount(documentIds.length, "document");
  const finish = (work: () => Promise<unknown>) => act(() => work().then(onDone));

  async function move(split: Split) {
    const { moved, copies } = await call("moveDocuments", { ...chosen, split });
    const withCopies = copies > 0 ? `, counting ${formatCount(copies, "copy", "copies")} of those you chose` : "";
    toast(`Moved ${formatCount(moved, "document")} to the ${SPLIT_NAMES[split].toLowerCase()}${withCopies}.`);
  }

  return (
    <>
      <span className="mr-2 font-medium">{documents} chosen</span>
      <Button disabled={busy} onClick={() => finish(() => move("eval"))}>
        Move to tuning set
      </Button>
      <Button disabled={busy} onClick={() => finish(() => move("test"))}>
        Move to test set
      </Button>
      {project.segmentBy.by === "given" && (
        <Dialog title={`Segment of ${documents}`} trigger={<Button>Set segment</Button>}>
          <form
            className="flex flex-col items-end gap-4"
            action={(form) => finish(() => call("setSegment", { ...chosen, segment: String(form.get("segment")) }))}
          >
            <Input
              name="segment"
              label="Segment"
              hint="Such as a vendor. Leave it empty for none."
              className="w-full"
              autoFocus
            />
            <Button type="submit" variant="primary" busy={busy}>
              Save
            </Button>
          </form>
        </Dialog>
      )}
      <Dialog
        title={`Delete ${documents}?`}
        description="Their files, labels, history and predictions go for good. Configs that learned from them, the live one too, learn again from the rest. A batch keeps its own copy until it is deleted."
        trigger={<Button variant="danger">Delete</Button>}
      >
        <Button
          variant="danger"
          className="float-right"
          busy={busy}
          onClick={() => finish(() => call("deleteDocuments", chosen))}
        >
          Delete {documents}
        </Button>
      </Dialog>
    </>
  );
}
