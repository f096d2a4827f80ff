"use client";

import clsx from "clsx";
import { ArrowRight, CircleCheck, Redo2, Undo2 } from "lucide-react";
import { useState } from "react";
import { QuestionCard } from "@/components/questions/question-card";
import { Button } from "@/components/ui/button";
import { IconButton } from "@/components/ui/icon-button";
import { Segmented } from "@/components/ui/segmented";
import { isSettled } from "@/lib/labels/label";
import { slotsOf } from "@/lib/labels/places";
import { ownerOf } from "@/lib/review/edits";
import { ClassPicker } from "./class-picker";
import { Conflicts } from "./conflicts";
import { type Desk, END_PLACE, useDesk } from "./desk";
import { FieldActions } from "./field-actions";
import { FieldList } from "./field-list";
import { HistoryView } from "./history-view";
import { type JsonText, JsonView } from "./json-view";
import { isEnter, useKeys } from "./keys";
import { ModelDraft } from "./model-draft";
import { SectionCutter } from "./section-cutter";

/** Where to go when the document is done. */
export type Onward = { label: string; go(): void };

const VIEWS = [
  { value: "form", label: "Form" },
  { value: "json", label: "JSON" },
  { value: "history", label: "History" },
] as const;

function adviceOf({ review, readOnly, schema }: Desk): string | false {
  if (readOnly) return "Your role can look, but not edit.";
  if (review.progress === "done") return false;
  if (review.isBlind) return "A test document: it is labelled blind, without drafts.";
  if (review.draftsFailed) return "Drafts could not be made. The server's log has the cause.";
  if (review.isDrafting) return "Drafts are on their way. You need not wait for them.";
  return schema.task === "extraction" && "Click or drag over words to fill a field. Enter confirms it.";
}

function Form({ onward }: { onward: Onward }) {
  const { schema, shown, review, editor, readOnly } = useDesk();
  const loose = review.questions.filter(({ place }) => !place || !ownerOf(schema, shown, place));
  return (
    <>
      {loose.map((question) => (
        <div key={question.id} className="px-4 py-2">
          <QuestionCard
            projectId={editor.ids.projectId}
            question={question}
            readOnly={readOnly}
            onDone={() => editor.refresh()}
          />
        </div>
      ))}
      {schema.task === "extraction" ? (
        <FieldList slots={slotsOf(schema, shown)} />
      ) : schema.task === "classification" ? (
        <ClassPicker onChosen={onward.go} />
      ) : (
        <SectionCutter />
      )}
    </>
  );
}

export function ValueSide({ onward, share }: { onward: Onward; share: number }) {
  const desk = useDesk();
  const { shown, placesDue, editor, panel, canUndo, canRedo, goTo, nextOpen, readOnly } = desk;
  const [view, setView] = useState<(typeof VIEWS)[number]["value"]>("form");
  const [typed, setTyped] = useState<JsonText>();
  const places = placesDue(shown);
  const settled = places.filter((place) => isSettled(shown[place])).length;
  const isThrough = nextOpen() === END_PLACE;

  const stepBy = (step: () => string | undefined) => () => {
    const place = step();
    if (place) goTo(place);
  };
  const [undo, redo] = [stepBy(editor.undo), stepBy(editor.redo)];
  useKeys({ "mod+z": undo, "mod+shift+z": redo, "mod+y": redo });

  return (
    <section
      ref={panel}
      aria-label="Values"
      className="flex min-w-100 shrink-0 flex-col border-l bg-surface"
      style={{ width: `${share}%` }}
    >
      <div className="flex h-10 shrink-0 items-center gap-0.5 border-b pr-2 pl-4">
        <Segmented label="View" options={VIEWS} value={view} onChange={setView} />
        <span className="ml-auto" />
        <ModelDraft />
        <IconButton label="Undo" keys="Ctrl+Z" icon={Undo2} disabled={!canUndo} onClick={undo} />
        <IconButton label="Redo" keys="Ctrl+Shift+Z" icon={Redo2} disabled={!canRedo} onClick={redo} />
      </div>
      <Conflicts />
      <div className="min-h-0 flex-1 overflow-y-auto py-1.5">
        {view === "form" && <Form onward={onward} />}
        {view === "json" && <JsonView typed={typed} setTyped={setTyped} />}
        {view === "history" && <HistoryView />}
      </div>
      {view === "form" && !readOnly && <FieldActions />}
      <div className={clsx("flex h-14 shrink-0 items-center gap-3 border-t px-4", isThrough && "bg-good-soft")}>
        <div className="min-w-0 flex-1">
          <p className={clsx("flex items-center gap-1.5 font-medium text-[13px]", isThrough && "text-good")}>
            {isThrough && <CircleCheck aria-hidden className="size-4" />}
            {settled === places.length ? "All confirmed" : `${settled} of ${places.length} confirmed`}
          </p>
          {!isThrough && <p className="line-clamp-2 text-muted text-xs leading-tight">{adviceOf(desk)}</p>}
        </div>
        <Button
          variant={isThrough ? "primary" : "secondary"}
          data-place={END_PLACE}
          onClick={onward.go}
          onKeyDown={(event) => isEnter(event) && onward.go()}
        >
          {onward.label} <ArrowRight aria-hidden />
        </Button>
      </div>
    </section>
  );
}
