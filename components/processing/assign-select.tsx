import { toast } from "sonner";
import { call } from "@/components/call";
import { Select } from "@/components/ui/field";
import { useAction } from "@/components/use-action";
import { useCall } from "@/components/use-call";
import { formatCount } from "@/lib/format";

const [PROMPT, NO_ONE] = ["", "no one"];

type Props = {
  /** Without a job, it assigns all that wait in the batch. */
  ids: { projectId: string; batchId: string; jobId?: string };
  assigneeId?: string | null;
  onAssigned(userId: string | null): unknown;
};

/** Shows only where there is someone else to assign to. */
export function AssignSelect({ ids, assigneeId, onAssigned }: Props) {
  const { data: { reviewers = [] } = {} } = useCall("getReviewQueue", { projectId: ids.projectId });
  const { busy, act } = useAction();
  if (reviewers.length < 2) return null;

  async function assign(userId: string | null) {
    const { assigned } = await call("assignDocuments", { ...ids, userId });
    const name = reviewers.find(({ id }) => id === userId)?.name ?? NO_ONE;
    toast.success(`Assigned ${formatCount(assigned, "document")} to ${name}.`);
    await onAssigned(userId);
  }
  const assignee = reviewers.find(({ id }) => id === assigneeId);
  return (
    <Select
      label="Assign to"
      hideLabel
      className="w-36 shrink-0"
      disabled={busy}
      value={assignee?.id ?? PROMPT}
      onChange={({ target }) => act(() => assign(target.value === NO_ONE ? null : target.value))}
    >
      <option value={PROMPT} disabled>
        Assign to…
      </option>
      {reviewers.map(({ id, name }) => (
        <option key={id} value={id}>
          {name}
        </option>
      ))}
      <option value={NO_ONE}>No one</option>
    </Select>
  );
}
