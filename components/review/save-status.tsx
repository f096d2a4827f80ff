"use client";

import { CloudCheck, CloudUpload } from "lucide-react";
import { reviewUrl } from "@/components/documents/review-url";
import { Notice } from "@/components/ui/notice";
import { type Editors, useFromEditors } from "./use-editors";

export function SaveStatus({ editors }: { editors: Editors }) {
  const isSaved = useFromEditors(editors, (all) => !all.find(({ isSaved }) => !isSaved));
  const Icon = isSaved ? CloudCheck : CloudUpload;
  return (
    <span className="flex w-18 shrink-0 items-center gap-1 text-muted text-xs">
      <Icon aria-hidden className="size-4" />
      {isSaved ? "Saved" : "Saving…"}
    </span>
  );
}

/** Failed saves, and conflicts in documents that have been left. */
export function SaveTrouble({ editors, openId }: { editors: Editors; openId?: string | null }) {
  const failing = useFromEditors(editors, (all) => all.find(({ saveFailure }) => saveFailure));
  const failure = useFromEditors(editors, () => failing?.getState().saveFailure);
  const disputed = useFromEditors(editors, (all) =>
    all.find(({ review }) => review?.conflicts.length && review.id !== openId),
  );
  return (
    <>
      {failure && (
        <Notice tone="wrong" className="rounded-none">
          Not saved yet. {failure.message} Your edits are kept in this browser, and are sent again until they arrive.{" "}
          {failure.lasts && (
            <button type="button" className="underline" onClick={() => failing?.discardUnsaved()}>
              Discard them
            </button>
          )}
        </Notice>
      )}
      {disputed && (
        <Notice tone="doubt" className="rounded-none">
          An edit to {disputed.getState().review?.name} was set aside.{" "}
          <a className="link" href={reviewUrl(disputed.ids.projectId, disputed.ids.documentId)}>
            Choose which value stands
          </a>
        </Notice>
      )}
    </>
  );
}
