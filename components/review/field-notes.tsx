"use client";

import { MessageSquareQuote } from "lucide-react";
import { call } from "@/components/call";
import type { Entry } from "@/lib/labels/label";
import { isWithin } from "@/lib/labels/places";
import { ownerOf } from "@/lib/review/edits";
import { NoteForm } from "./note-form";
import { QuestionCard } from "./question-card";
import { useReview } from "./review-state";

/** A field's questions and its reason, and the form that adds one. */
export function FieldNotes({ place }: { place: string }) {
  const { editor, schema, shown, review, note, setNote, edit, settle, confirm, goTo, readOnly, project } = useReview();
  const entry: Entry = shown[place] ?? { state: "drafted", value: null, origin: "person" };
  const questions = review.questions.filter(
    (question) => question.place && isWithin(question.place, place) && ownerOf(schema, shown, question.place) === place,
  );
  const writing = note?.place === place && note.kind;

  function close() {
    setNote(undefined);
    goTo(place);
  }

  async function ask(text: string) {
    await call("askQuestion", { ...editor.ids, place, text });
    setNote(undefined);
    settle(place, { [place]: { ...entry, state: "unclear" } });
    await editor.refresh();
  }

  function giveReason(reason: string) {
    edit({ [place]: { ...entry, reason: reason.trim() || undefined } });
    close();
  }

  async function afterQuestion(andConfirm: boolean) {
    const now = editor.getState().shown[place];
    const isLast = questions.filter(({ answer }) => answer === null).length === 1;
    if (isLast && now?.state === "unclear") edit({ [place]: { ...now, state: "drafted" } });
    if (andConfirm) confirm(place);
    else goTo(place);
    await editor.flush();
    await editor.refresh();
  }

  return (
    <div className="mt-1.5 flex flex-col gap-1.5 empty:hidden">
      {entry.reason && writing !== "reason" && (
        <p className="flex gap-1.5 text-muted text-xs">
          <MessageSquareQuote aria-label="Reason" className="mt-px size-3.5 shrink-0" />
          {entry.reason}
        </p>
      )}
      {questions.map((question) => (
        <QuestionCard
          key={question.id}
          projectId={editor.ids.projectId}
          question={question}
          readOnly={!project.can.label}
          canConfirm={!readOnly && entry.state === "unclear"}
          onDone={afterQuestion}
        />
      ))}
      {writing === "question" && (
        <NoteForm
          label="What is unclear?"
          hint="It goes to the project's questions, beside this page."
          action="Ask"
          autoFocus
          required
          onSubmit={ask}
          onCancel={close}
        />
      )}
      {writing === "reason" && (
        <NoteForm
          label="Why this value?"
          action="Save"
          initial={entry.reason}
          autoFocus
          onSubmit={giveReason}
          onCancel={close}
        />
      )}
    </div>
  );
}
