"use client";

import { ChevronLeft, CircleCheck, SkipForward } from "lucide-react";
import { useState } from "react";
import { call, type ResultOf } from "@/components/call";
import { KeyHelp } from "@/components/review/key-help";
import { useKeys } from "@/components/review/keys";
import { SaveStatus, SaveTrouble } from "@/components/review/save-status";
import { thisTab } from "@/components/review/this-tab";
import { type Editors, type Project, useEditors, usePassOver } from "@/components/review/use-editors";
import { Button, LinkButton } from "@/components/ui/button";
import { EmptyState } from "@/components/ui/empty-state";
import { FULL_HEIGHT } from "@/components/ui/full-height";
import { Loaded } from "@/components/ui/loaded";
import { useAction } from "@/components/use-action";
import { useCall } from "@/components/use-call";
import { formatCount } from "@/lib/format";
import { AssignSelect } from "./assign-select";
import { DocumentReview } from "./document-review";
import { KeepButton } from "./keep-button";
import { RejectButton } from "./reject-button";

interface ReviewQueueProps {
  project: Project;
  userId: string;
  /** Keeps to one batch. */
  batchId?: string;
  first: ResultOf<"getNextReview">;
  /** A job that the address names. It is shown even if someone else has it open. */
  askedFor?: string;
}

function titleAtEnd(waiting: number, withOthers: number): string {
  if (waiting > withOthers) return "Only the document that you just left is still open";
  return waiting > 0 ? "Others are reviewing all that is left" : "Nothing is waiting for review";
}

function Queue({ project, editors, batchId, first, askedFor, userId }: ReviewQueueProps & { editors: Editors }) {
  const projectId = project.id;
  const { act } = useAction();
  const [{ jobId, waiting, withOthers }, setStop] = useState(first);
  const opened = useCall("openReview", jobId ? { projectId, jobId } : null, {
    revalidateOnReconnect: false,
    dedupingInterval: 0,
  });
  const back = `/projects/${projectId}/process${batchId ? `/${batchId}` : ""}`;

  const goNext = () =>
    act(async () => {
      await editors.flush();
      setStop(await call("getNextReview", { projectId, batchId, after: jobId ?? undefined, tab: thisTab() }));
      history.replaceState(null, "", batchId ? `?batch=${batchId}` : location.pathname);
    });
  useKeys({ "alt+n": !opened.data && goNext });
  usePassOver(editors, jobId === askedFor ? undefined : opened.data?.documentId, goNext);

  return (
    <>
      <div className="flex h-11 shrink-0 items-center gap-2 border-b bg-surface pr-3 pl-2">
        <LinkButton href={back} variant="ghost" size="sm">
          <ChevronLeft aria-hidden />
          {batchId ? "Batch" : "Batches"}
        </LinkButton>
        <h1 className="truncate font-semibold">{opened.data?.name ?? "Review"}</h1>
        <span className="ml-auto shrink-0 pr-2 text-muted text-xs">{formatCount(waiting, "document")} to review</span>
        {jobId && opened.data?.wasWaiting && (
          <>
            <AssignSelect
              ids={{ projectId, batchId: opened.data.batchId, jobId }}
              assigneeId={opened.data.assigneeId}
              onAssigned={(assigneeId) => (assigneeId && assigneeId !== userId ? goNext() : opened.mutate())}
            />
            <Button
              size="sm"
              title="Leaves it to the others. It comes back to you when nothing else waits."
              onClick={() => act(() => call("skipDocument", { projectId, jobId }).then(goNext))}
            >
              <SkipForward aria-hidden />
              Skip
            </Button>
          </>
        )}
        {jobId && opened.data && (
          <KeepButton key={jobId} projectId={projectId} jobId={jobId} keptId={opened.data.keptId} />
        )}
        {jobId && opened.data && (
          <RejectButton
            ids={{ projectId, jobId }}
            rejection={opened.data.rejection}
            onChange={(isRejected) => {
              opened.mutate();
              if (isRejected) goNext();
            }}
          />
        )}
        <SaveStatus editors={editors} />
        <KeyHelp />
      </div>
      <SaveTrouble editors={editors} openId={opened.data?.documentId} />
      {jobId ? (
        <Loaded from={opened}>
          {(data) => (
            <DocumentReview
              key={jobId}
              {...{ project, editors, jobId }}
              opened={data}
              onward={{ label: waiting - withOthers > 1 ? "Next document" : "Finish", go: goNext }}
            />
          )}
        </Loaded>
      ) : (
        <div className="m-auto">
          <EmptyState
            icon={CircleCheck}
            title={titleAtEnd(waiting, withOthers)}
            action={
              <>
                <LinkButton href={back}>Back to the results</LinkButton>
                {project.can.tune && <LinkButton href={`/projects/${projectId}/runs`}>Go to runs</LinkButton>}
              </>
            }
          >
            {waiting > 0 && waiting === withOthers
              ? "Each waiting document is assigned to someone else, or open with them. You can still open one from its batch."
              : "What you confirmed or corrected is now in the results. A run that you start learns from the documents that you kept for tuning."}
          </EmptyState>
        </div>
      )}
    </>
  );
}

/** Takes a person through the processed documents that are in doubt, and in each only to the values in doubt. */
export function ReviewQueue(props: ReviewQueueProps) {
  const editors = useEditors(props.project, props.userId);
  return <div className={`${FULL_HEIGHT} flex-col`}>{editors && <Queue editors={editors} {...props} />}</div>;
}
