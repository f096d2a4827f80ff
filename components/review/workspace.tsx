"use client";

import { useState, useSyncExternalStore } from "react";
import { Loaded } from "@/components/ui/loaded";
import { slotsUnder } from "@/lib/labels/places";
import type { Schema } from "@/lib/schema/schema";
import { isTable } from "@/lib/schema/targets";
import { hasSections } from "@/lib/schema/tasks";
import { Divider } from "./divider";
import type { Onward } from "./footer";
import { PageSide } from "./page-side";
import { ReviewContext, type ReviewOptions, useReviewState } from "./review-state";
import { useOpenDocument } from "./use-open-document";
import { ValueSide } from "./value-side";

type WorkspaceProps = ReviewOptions & { onward: Onward };

const needsRoom = ({ task, fields }: Schema) => hasSections({ task }) || slotsUnder(fields).some(isTable);

/** The width of the values, in percent of the workspace. */
const FIRST_SHARE = { wide: 46, narrow: 32 };

/** Carries over from one document to the next. */
let chosenShare: number | undefined;

function LoadedWorkspace({ onward, ...options }: WorkspaceProps) {
  const reviewState = useReviewState(options);
  const [share, setShare] = useState(
    chosenShare ?? (needsRoom(reviewState.schema) ? FIRST_SHARE.wide : FIRST_SHARE.narrow),
  );
  return (
    <ReviewContext value={reviewState}>
      <PageSide />
      <Divider
        share={share}
        onChange={(chosen) => {
          chosenShare = chosen;
          setShare(chosen);
        }}
      />
      <ValueSide onward={onward} share={share} />
    </ReviewContext>
  );
}

/** One document: its pages on the left and its values on the right. Give it the document's id as its key. */
export function Workspace(props: WorkspaceProps) {
  const { editor } = props;
  const { review, loadFailure } = useSyncExternalStore(editor.subscribe, editor.getState);
  useOpenDocument(editor, props.project.can.label);

  return (
    <div className="flex min-h-0 min-w-0 flex-1">
      {review ? (
        <LoadedWorkspace {...props} />
      ) : (
        <div className="m-auto">
          <Loaded from={{ error: loadFailure ? new Error(loadFailure) : undefined }}>{() => null}</Loaded>
        </div>
      )}
    </div>
  );
}
