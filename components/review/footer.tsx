"use client";

import clsx from "clsx";
import { ArrowRight, CircleCheck } from "lucide-react";
import { useState } from "react";
import { Button } from "@/components/ui/button";
import { describeEntry, describePlace, titleOf } from "@/lib/labels/describe";
import { isSettled } from "@/lib/labels/label";
import { isChangedByHand } from "@/lib/review/edits";
import { hasOwnFields } from "@/lib/schema/tasks";
import { isEnter, useKeys } from "./keys";
import { END_PLACE, type ReviewState, useReview } from "./review-state";

/** Where to go when the document is done. */
export type Onward = { label: string; go(): void };

function adviceOf({ project, review, readOnly, schema }: ReviewState): string | false {
  if (!project.can.label) return "Your role can look, but not edit.";
  if (readOnly || review.progress === "done") return false;
  if (review.isBlind) return "Test documents have no drafts, to keep their score fair.";
  if (review.draftsFailed) return "Drafts could not be made. The server's log has the cause.";
  if (review.isDrafting) return "Drafts are on their way. You need not wait for them.";
  return hasOwnFields(schema) && "Click or drag over words to fill a field. Enter confirms it.";
}

interface FooterProps {
  onward: Onward;
  /** Whether the JSON view holds text that has not been confirmed. */
  hasJsonEdit: boolean;
  show(view: "form" | "json"): void;
}

/** How far the document is, and the way on. A change that would not count is asked about before it is left behind. */
export function Footer({ onward, hasJsonEdit, show }: FooterProps) {
  const reviewState = useReview();
  const { schema, shown, review, readOnly, placesDue, nextOpen, confirm, leavesByKey } = reviewState;
  const [isLeaving, setIsLeaving] = useState(false);
  const places = placesDue(shown);
  const settled = places.filter((place) => isSettled(shown[place])).length;
  const unconfirmed = readOnly
    ? []
    : places.filter((place) => shown[place]?.state === "drafted" && isChangedByHand(shown, place));
  const isUnfinished = hasJsonEdit || unconfirmed.length > 0;
  const isDisputed = review.conflicts.length > 0;
  const isThrough = nextOpen() === END_PLACE && !hasJsonEdit && !isDisputed;
  if (isLeaving && !isUnfinished) setIsLeaving(false);

  const leave = () => (isUnfinished ? setIsLeaving(true) : onward.go());
  useKeys({ "alt+n": leavesByKey && leave });

  function confirmAndGo() {
    setIsLeaving(false);
    show(hasJsonEdit ? "json" : "form");
    if (!hasJsonEdit && unconfirmed.every(confirm)) onward.go();
  }

  function status(): string {
    if (hasJsonEdit) return "The JSON is not confirmed yet";
    if (settled < places.length) return `${settled} of ${places.length} confirmed`;
    if (isDisputed) return "An edit is still set aside";
    return places.length > 0 ? "All confirmed" : "No value is in doubt";
  }

  if (isLeaving) {
    return (
      <div role="alert" className="flex shrink-0 flex-col gap-2 border-t bg-doubt-soft px-4 py-3 text-[13px]">
        <p>
          <span className="font-medium">{hasJsonEdit ? "The JSON was changed" : "Changed"}, but not confirmed.</span> A
          change counts in results and runs only once it is confirmed.
        </p>
        <ul className="max-h-32 overflow-y-auto break-words empty:hidden">
          {unconfirmed.map((place) => (
            <li key={place}>
              {describePlace(schema, place, titleOf)}: {describeEntry(schema, place, shown[place])}
            </li>
          ))}
        </ul>
        <div className="flex justify-end gap-2">
          <Button onClick={onward.go}>{hasJsonEdit ? "Discard it" : "Leave unconfirmed"}</Button>
          <Button
            variant="primary"
            autoFocus
            onClick={confirmAndGo}
            onKeyDown={(event) => isEnter(event) && confirmAndGo()}
          >
            {hasJsonEdit ? "Back to the JSON" : "Confirm and go on"}
          </Button>
        </div>
      </div>
    );
  }
  return (
    <div className={clsx("flex h-14 shrink-0 items-center gap-3 border-t px-4", isThrough && "bg-good-soft")}>
      <div className="min-w-0 flex-1">
        <p className={clsx("flex items-center gap-1.5 font-medium text-[13px]", isThrough && "text-good")}>
          {isThrough && <CircleCheck aria-hidden className="size-4" />}
          {status()}
        </p>
        {!isThrough && <p className="line-clamp-2 text-muted text-xs leading-tight">{adviceOf(reviewState)}</p>}
      </div>
      <Button
        variant={isThrough ? "primary" : "secondary"}
        data-place={END_PLACE}
        onClick={leave}
        onKeyDown={(event) => isEnter(event) && leave()}
      >
        {onward.label} <ArrowRight aria-hidden />
      </Button>
    </div>
  );
}
