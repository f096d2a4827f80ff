"use client";

import { ChevronLeft, ChevronRight, PartyPopper } from "lucide-react";
import type { ResultOf } from "@/components/call";
import { SPLIT_NAMES } from "@/components/documents/wording";
import { Badge } from "@/components/ui/badge";
import { Button, LinkButton } from "@/components/ui/button";
import { EmptyState } from "@/components/ui/empty-state";
import { FULL_HEIGHT } from "@/components/ui/full-height";
import { IconButton } from "@/components/ui/icon-button";
import { Progress } from "@/components/ui/progress";
import { formatCount } from "@/lib/format";
import type { Split } from "@/lib/labels/split";
import { KeyHelp } from "./key-help";
import { useKeys } from "./keys";
import { SaveStatus, SaveTrouble } from "./save-status";
import { type Editors, type Project, useEditors, useFromEditors } from "./use-editors";
import { type Stop, useQueue } from "./use-queue";
import { Workspace } from "./workspace";

interface ReviewerProps {
  project: Project;
  userId: string;
  split: Split;
  first?: Stop;
  /** See `reviewUrl`. */
  list?: string;
}

const REASONS = { started: "Started earlier", "new-layout": "New layout", "low-confidence": "Uncertain draft" };

function QueueEnd({
  project,
  split,
  queue,
  onAgain,
}: Pick<ReviewerProps, "project" | "split"> & { queue?: ResultOf<"getQueue">; onAgain(): void }) {
  const home = `/projects/${project.id}`;
  if (!queue) return null;
  const { total, done, open, withOthers } = queue;
  const unclear = total - done - open - withOthers;
  const actions = (
    <>
      {open > 0 && <Button onClick={onAgain}>Go through those still open</Button>}
      {project.can.label && <LinkButton href={`${home}/import`}>Add documents</LinkButton>}
      <LinkButton href={home} variant="primary">
        Next step
      </LinkButton>
    </>
  );
  const title =
    total === 0 ? "No documents to label yet" : open > 0 ? "You have seen them all" : "Nothing left to label here";
  return (
    <div className="m-auto">
      <EmptyState icon={total > 0 ? PartyPopper : undefined} title={title} action={actions}>
        {total > 0 &&
          `${done} of ${formatCount(total, "document")} in the ${SPLIT_NAMES[split].toLowerCase()} are labelled.`}
        {withOthers > 0 && ` ${formatCount(withOthers, "is", "are")} being labelled by someone else.`}
        {unclear > 0 && ` ${formatCount(unclear, "waits", "wait")} for an answer under Questions.`}
      </EmptyState>
    </div>
  );
}

function Queue({ project, editors, split, first, list }: Omit<ReviewerProps, "userId"> & { editors: Editors }) {
  const { queue, current, hasNext, goNext, goBack, startOver } = useQueue(project.id, editors, split, first, list);
  const editor = current && editors.of(current.id);
  const side = useFromEditors(editors, () => editor?.getState().review?.split) ?? split;
  const name = useFromEditors(editors, () => editor?.getState().review?.name);
  useKeys({ "alt+n": goNext, "alt+p": goBack });

  return (
    <>
      <div className="flex h-11 shrink-0 items-center gap-1 border-b bg-surface pr-3 pl-2">
        <IconButton label="Previous document" keys="Alt+P" icon={ChevronLeft} disabled={!goBack} onClick={goBack} />
        <IconButton label="Following document" keys="Alt+N" icon={ChevronRight} disabled={!goNext} onClick={goNext} />
        <h1 className="mx-1 truncate font-semibold">{name ?? "Label"}</h1>
        {current?.reason && <Badge tone="accent">{REASONS[current.reason]}</Badge>}
        {side !== split && <Badge>{SPLIT_NAMES[side]}</Badge>}
        {queue && (
          <div className="ml-auto flex shrink-0 items-center gap-2 pr-4 pl-4 text-muted text-xs">
            {SPLIT_NAMES[split]}: {queue.done} of {queue.total} labelled
            <Progress label="Documents labelled" value={queue.done} max={queue.total || 1} className="w-28" />
          </div>
        )}
        <span className={queue ? undefined : "ml-auto"} />
        <SaveStatus editors={editors} />
        <KeyHelp />
      </div>
      <SaveTrouble editors={editors} openId={current?.id} />
      {editor && goNext ? (
        <Workspace
          key={current.id}
          project={project}
          editor={editor}
          firstPlace={current.place}
          onward={{ label: hasNext ? "Next document" : "Finish", go: goNext }}
        />
      ) : (
        <QueueEnd project={project} split={split} queue={queue} onAgain={startOver} />
      )}
    </>
  );
}

/** Takes a person through the documents of one side of the split, those that will teach most first. */
export function Reviewer({ userId, ...props }: ReviewerProps) {
  const editors = useEditors(props.project, userId);
  return <div className={`${FULL_HEIGHT} flex-col`}>{editors && <Queue editors={editors} {...props} />}</div>;
}
