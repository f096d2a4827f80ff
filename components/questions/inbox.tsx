"use client";

import { partition } from "es-toolkit";
import { MessagesSquare } from "lucide-react";
import { useEffect, useState } from "react";
import { type Question, QuestionCard } from "@/components/review/question-card";
import { SaveTrouble } from "@/components/review/save-status";
import { type Project, useEditors, useFromEditors } from "@/components/review/use-editors";
import { Workspace } from "@/components/review/workspace";
import { Badge } from "@/components/ui/badge";
import { EmptyState } from "@/components/ui/empty-state";
import { FULL_HEIGHT } from "@/components/ui/full-height";
import { useCall } from "@/components/use-call";
import { describePlace, titleOf } from "@/lib/labels/describe";

export function Inbox({ project, userId, initial }: { project: Project; userId: string; initial: Question[] }) {
  const { id: projectId, schema } = project;
  const editors = useEditors(project, userId);
  const { data: questions = initial, mutate } = useCall("listQuestions", { projectId }, { refreshInterval: 10_000 });
  const [open, answered] = partition(questions, ({ answer }) => answer === null);
  const [chosenId, choose] = useState((open[0] ?? answered[0])?.id);
  const chosen = questions.find(({ id }) => id === chosenId);
  const next = open.slice(open.findIndex(({ id }) => id === chosenId) + 1)[0] ?? open.find(({ id }) => id !== chosenId);

  // Confirming a value answers the questions about it.
  const editor = chosen?.document && editors?.of(chosen.document.id);
  const revision = useFromEditors(editors, () => editor?.getState().review?.revision);
  useEffect(() => {
    if (!revision) return;
    mutate();
    editor?.refresh();
  }, [revision, editor, mutate]);

  const list = (title: string, some: Question[]) =>
    some.length > 0 && (
      <section aria-label={title}>
        <h2 className="border-b bg-canvas px-4 py-1.5 font-medium text-muted text-xs">
          {title} ({some.length})
        </h2>
        {some.map(({ id, place, text, answer, document }) => (
          <button
            key={id}
            type="button"
            aria-current={id === chosenId}
            onClick={() => choose(id)}
            className="-outline-offset-2! flex w-full flex-col items-start gap-0.5 border-b px-4 py-2.5 text-left text-[13px] hover:bg-canvas aria-[current=true]:bg-accent-soft"
          >
            <span className="font-medium">{place ? describePlace(schema, place, titleOf) : "General"}</span>
            <span className="line-clamp-3">{text}</span>
            {document && <span className="max-w-full truncate text-muted text-xs">{document.name}</span>}
            {answer !== null && document?.split !== "test" && <Badge tone="good">Domain note</Badge>}
          </button>
        ))}
      </section>
    );

  return (
    <div className={FULL_HEIGHT}>
      <aside className="w-[max(13rem,18%)] shrink-0 overflow-y-auto border-r bg-surface">
        <h1 className="h-10 border-b px-4 font-semibold leading-10">Questions</h1>
        {list("Open", open)}
        {list("Answered", answered.toReversed())}
      </aside>
      <div className="flex min-w-0 flex-1 flex-col">
        {editors && <SaveTrouble editors={editors} openId={chosen?.document?.id} />}
        {!chosen ? (
          <div className="m-auto">
            <EmptyState icon={MessagesSquare} title={open.length > 0 ? "Choose a question" : "No open questions"}>
              When a value is unclear, choose Ask while labelling. The question waits here, beside its page, for someone
              who knows.
            </EmptyState>
          </div>
        ) : !chosen.document ? (
          <div className="mx-auto mt-10 w-full max-w-xl px-4">
            <QuestionCard key={chosen.id} projectId={projectId} question={chosen} readOnly={!project.can.label} />
          </div>
        ) : (
          editor && (
            <Workspace
              key={chosen.id}
              project={project}
              editor={editor}
              firstPlace={chosen.place}
              onward={{ label: next ? "Next question" : "Finish", go: () => choose(next?.id) }}
            />
          )
        )}
      </div>
    </div>
  );
}
