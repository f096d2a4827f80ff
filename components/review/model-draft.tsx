"use client";

import { Sparkles } from "lucide-react";
import { useState } from "react";
import { toast } from "sonner";
import { call } from "@/components/call";
import { Button } from "@/components/ui/button";
import { useCall } from "@/components/use-call";
import { messageOf } from "@/lib/errors";
import { useKeys } from "./keys";
import { useReview } from "./review-state";

/** Offers a draft by the most capable model, where one is set up. */
export function ModelDraft() {
  const { editor, review, readOnly } = useReview();
  const model = useCall("listModels", { projectId: editor.ids.projectId }, { revalidateIfStale: false }).data?.models[0]
    ?.name;
  const [busy, setBusy] = useState(false);
  const isOffered = model !== undefined && !readOnly && !review.isBlind && review.progress !== "done";

  async function draft() {
    if (!model) return;
    setBusy(true);
    await call("draftWithModel", { ...editor.ids, model }).then(
      () => editor.refresh(),
      (error) => toast.error(messageOf(error)),
    );
    setBusy(false);
  }
  useKeys({ "alt+m": isOffered && !busy && draft });

  return (
    isOffered && (
      <Button
        size="sm"
        variant="ghost"
        busy={busy}
        title={`Send this document to ${model} for a draft (Alt+M)`}
        onMouseDown={(event) => event.preventDefault()}
        onClick={draft}
      >
        {!busy && <Sparkles aria-hidden />} Ask a model
      </Button>
    )
  );
}
