"use client";

import { UserPen } from "lucide-react";
import { useTransition } from "react";
import { toast } from "sonner";
import { Button } from "@/components/ui/button";
import { messageOf } from "@/lib/errors";
import { type ReviewState, useReview } from "./review-state";

function situationOf({ review: { holder }, access }: ReviewState): string {
  if (!holder) return "Nobody else is editing this document now.";
  if (access === "taken-over") {
    return `${holder.isYou ? "Another tab of yours" : holder.name} has taken over this document.`;
  }
  return holder.isYou ? "You are editing this document in another tab." : `${holder.name} is editing this document.`;
}

/** Says who else has the document, and offers to take it. */
export function HolderNotice() {
  const reviewState = useReview();
  const { project, review, access, typingAt } = reviewState;
  const [busy, start] = useTransition();
  if (project.can.label ? access === "editing" : !review.holder) return null;

  const takeOver = () => start(() => reviewState.takeOver().catch((error) => void toast.error(messageOf(error))));
  return (
    <div role="alert" className="flex shrink-0 items-center gap-2 border-b bg-doubt-soft px-4 py-2 text-[13px]">
      <UserPen aria-hidden className="size-4 shrink-0 text-doubt" />
      <p className="min-w-0 flex-1">
        <span className="font-medium">{situationOf(reviewState)}</span>{" "}
        {access === "taken-over" && "All that you typed is kept."}{" "}
        {typingAt && "You can finish the value that you are on."}
      </p>
      {project.can.label && (
        <Button size="sm" busy={busy} onClick={takeOver}>
          {review.holder ? "Take over" : "Edit"}
        </Button>
      )}
    </div>
  );
}
