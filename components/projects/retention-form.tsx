"use client";

import { useState } from "react";
import { toast } from "sonner";
import { call } from "@/components/call";
import { Button } from "@/components/ui/button";
import { Input } from "@/components/ui/field";
import { useAction } from "@/components/use-action";
import { useCall } from "@/components/use-call";
import { formatCount } from "@/lib/format";

export function RetentionForm({ projectId }: { projectId: string }) {
  const { busy, act } = useAction();
  const [typed, setTyped] = useState<string>();
  const days = typed ? Number(typed) : undefined;
  const { data, error, isLoading, mutate } = useCall("getRetention", { projectId, days }, { keepPreviousData: true });
  const expired = data?.expired ?? 0;

  async function save() {
    await call("setRetention", { projectId, days: days ?? null });
    await mutate();
    toast.success(
      days ? `Processed documents are kept for ${formatCount(days, "day")}.` : "Processed documents are kept.",
    );
  }
  return (
    <form action={() => act(save)} className="flex items-start gap-2 border-t pt-4">
      <Input
        label="Days to keep processed documents"
        type="number"
        placeholder="No limit"
        className="flex-1"
        value={typed ?? data?.days ?? ""}
        onChange={(event) => setTyped(event.target.value)}
        error={error?.message}
        hint={
          expired > 0
            ? `Saving this deletes ${formatCount(expired, "processed document")} for good.`
            : "After that, their files and results are deleted. Those that wait for review stay, as do the tuning and test sets."
        }
      />
      <Button
        type="submit"
        variant={expired > 0 ? "danger" : "secondary"}
        className="mt-6"
        disabled={busy || isLoading || typed === undefined || Boolean(error)}
      >
        Save period
      </Button>
    </form>
  );
}
