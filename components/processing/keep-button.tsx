import { BookmarkCheck, BookmarkPlus } from "lucide-react";
import { useState } from "react";
import { toast } from "sonner";
import { call } from "@/components/call";
import { Button, LinkButton } from "@/components/ui/button";
import { useAction } from "@/components/use-action";

/** A processed document goes with its batch, unless a person keeps a copy with this. */
export function KeepButton({
  projectId,
  jobId,
  ...props
}: {
  projectId: string;
  jobId: string;
  keptId: string | null;
}) {
  const [justKeptId, setKeptId] = useState<string>();
  const { busy, act } = useAction();
  const keptId = justKeptId ?? props.keptId;

  async function keep() {
    const kept = await call("keepDocument", { projectId, jobId });
    setKeptId(kept.keptId);
    toast.success(
      kept.split === "test"
        ? "Kept in the test set, since it is a copy of a test document."
        : "Kept in the tuning set, with the values that are confirmed here. It stays if this batch is deleted.",
    );
  }

  return keptId ? (
    <LinkButton href={`/projects/${projectId}/review?document=${keptId}`} variant="ghost" size="sm">
      <BookmarkCheck aria-hidden />
      Kept
    </LinkButton>
  ) : (
    <Button
      size="sm"
      busy={busy}
      title="Copies it into the tuning set, where it stays when its batch is deleted"
      onClick={() => act(keep)}
    >
      <BookmarkPlus aria-hidden />
      Keep for tuning
    </Button>
  );
}
