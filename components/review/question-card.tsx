"use client";

import clsx from "clsx";
import { useState } from "react";
import { mutate } from "swr";
import { call, type ResultOf } from "@/components/call";
import { Button } from "@/components/ui/button";
import { Time } from "@/components/ui/time";
import { useAction } from "@/components/use-action";
import { NoteForm } from "./note-form";

export type Question = ResultOf<"listQuestions">[number];

interface QuestionCardProps {
  projectId: string;
  question: Question;
  readOnly: boolean;
  /** Whether the answer may confirm the value that the question is about. */
  canConfirm?: boolean;
  onDone?(andConfirm: boolean): unknown;
}

export function QuestionCard({ projectId, question, readOnly, canConfirm, onDone }: QuestionCardProps) {
  const { id: questionId, text, answer, asker, answerer, createdAt, answeredAt, document } = question;
  const [isCorrecting, setIsCorrecting] = useState(false);
  // An answer that is being written stays, also if the question is settled meanwhile.
  const [isWriting, setIsWriting] = useState(false);
  const { busy, act } = useAction();
  const isOpen = answer === null;

  function stopWriting() {
    setIsCorrecting(false);
    setIsWriting(false);
  }

  async function finish(andConfirm: boolean) {
    await onDone?.(andConfirm);
    await mutate(["listQuestions", { projectId }]);
    stopWriting();
  }
  const withdraw = () => call("withdrawQuestion", { projectId, questionId }).then(() => finish(false));

  return (
    <article className={clsx("flex flex-col gap-2 rounded-md p-3 text-[13px]", isOpen ? "bg-doubt-soft" : "bg-subtle")}>
      <div>
        <p className="text-muted text-xs">
          {asker ?? "DocTune"} asked, <Time value={createdAt} />
        </p>
        <p className="whitespace-pre-wrap break-words font-medium">{text}</p>
      </div>
      {answeredAt && !isCorrecting && (
        <div>
          <p className="flex items-center text-muted text-xs">
            <span className="mr-auto">
              {answerer ?? "Someone"} answered, <Time value={answeredAt} />
            </span>
            {!readOnly && (
              <button type="button" className="link" onClick={() => setIsCorrecting(true)}>
                Correct
              </button>
            )}
          </p>
          <p className="whitespace-pre-wrap break-words">{answer}</p>
        </div>
      )}
      {!readOnly && (isOpen || isCorrecting || isWriting) && (
        <NoteForm
          label="Your answer"
          hint={
            document?.split === "test"
              ? "This is a test document, so runs will not see the answer."
              : "Give the rule and its exceptions. Later runs read it as a domain note."
          }
          initial={answer ?? ""}
          required
          action={canConfirm && isOpen ? "Answer and confirm the value" : "Answer"}
          other={canConfirm && isOpen ? "Answer only" : undefined}
          onCancel={isOpen ? undefined : stopWriting}
          onInput={() => setIsWriting(true)}
          onSubmit={async (given, isAnswerOnly) => {
            await call("answerQuestion", { projectId, questionId, answer: given, before: answer });
            await finish(Boolean(canConfirm) && isOpen && !isAnswerOnly);
          }}
        >
          {isOpen && (
            <Button size="sm" variant="ghost" className="ml-auto" busy={busy} onClick={() => act(withdraw)}>
              Withdraw
            </Button>
          )}
        </NoteForm>
      )}
    </article>
  );
}
