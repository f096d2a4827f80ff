"use client";

import { Redo2, Undo2 } from "lucide-react";
import { useState } from "react";
import { IconButton } from "@/components/ui/icon-button";
import { Segmented } from "@/components/ui/segmented";
import { slotsOf } from "@/lib/labels/places";
import { ownerOf } from "@/lib/review/edits";
import { hasOneClass, hasOwnFields } from "@/lib/schema/tasks";
import { ClassPicker } from "./class-picker";
import { Conflicts } from "./conflicts";
import { FieldActions } from "./field-actions";
import { FieldList } from "./field-list";
import { Footer, type Onward } from "./footer";
import { HistoryView } from "./history-view";
import { HolderNotice } from "./holder-notice";
import { type JsonText, JsonView } from "./json-view";
import { useKeys } from "./keys";
import { ModelDraft } from "./model-draft";
import { QuestionCard } from "./question-card";
import { useReview } from "./review-state";
import { SectionCutter } from "./section-cutter";

const VIEWS = [
  { value: "form", label: "Form" },
  { value: "json", label: "JSON" },
  { value: "history", label: "History" },
] as const;

function Form({ onward }: { onward: Onward }) {
  const { schema, shown, review, editor, project } = useReview();
  const loose = review.questions.filter(({ place }) => !place || !ownerOf(schema, shown, place));
  return (
    <>
      {loose.map((question) => (
        <div key={question.id} className="px-4 py-2">
          <QuestionCard
            projectId={editor.ids.projectId}
            question={question}
            readOnly={!project.can.label}
            onDone={() => editor.refresh()}
          />
        </div>
      ))}
      {hasOwnFields(schema) ? (
        <FieldList slots={slotsOf(schema, shown)} />
      ) : hasOneClass(schema) ? (
        <ClassPicker onChosen={onward.go} />
      ) : (
        <SectionCutter />
      )}
    </>
  );
}

export function ValueSide({ onward, share }: { onward: Onward; share: number }) {
  const { editor, panel, canUndo, canRedo, goTo, readOnly } = useReview();
  const [view, setView] = useState<(typeof VIEWS)[number]["value"]>("form");
  const [typed, setTyped] = useState<JsonText>();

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
      <HolderNotice />
      <Conflicts />
      <div className="min-h-0 flex-1 overflow-y-auto py-1.5">
        {view === "form" && <Form onward={onward} />}
        {view === "json" && <JsonView typed={typed} setTyped={setTyped} />}
        {view === "history" && <HistoryView />}
      </div>
      {view === "form" && !readOnly && <FieldActions />}
      <Footer onward={onward} hasJsonEdit={typed !== undefined} show={setView} />
    </section>
  );
}
