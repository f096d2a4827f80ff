"use client";

import clsx from "clsx";
import { type ClipboardEvent, type FocusEvent, type KeyboardEvent, useLayoutEffect, useRef } from "react";
import { textOf } from "@/lib/labels/describe";
import { type Entry, storableText } from "@/lib/labels/label";
import { fitValue } from "@/lib/labels/typed-values";
import { isDoubtful } from "@/lib/review/teaching-order";
import type { ValueField } from "@/lib/schema/schema";
import { isBlank, type Scalar } from "@/lib/values/json";
import { KINDS } from "@/lib/values/kinds/kinds";
import { useReview } from "./review-state";

interface ValueInputProps {
  place: string;
  field: ValueField;
  label: string;
  /** A cell has no border of its own, and keeps to one line. */
  isCell?: boolean;
  onValue(value: Scalar): void;
  onKeyDown(event: KeyboardEvent<HTMLElement>): void;
  onPaste?(event: ClipboardEvent): void;
}

function placeholderOf(entry: Entry | undefined, isCell?: boolean): string {
  if (entry?.state === "illegible") return "Illegible";
  if (isCell || !entry || !isBlank(entry.value)) return "";
  if (entry.state === "confirmed") return "Blank on the form";
  return entry.origin === "draft" ? "Nothing found" : "";
}

/** The control for one value. What is typed is kept as text, and becomes a number or a date when it is confirmed. */
export function ValueInput({ place, field, label, isCell, onValue, ...events }: ValueInputProps) {
  const { shown, active, setActive, misfit, mayEdit, typingAt, editor } = useReview();
  const entry = shown[place];
  const text = textOf(entry?.value);
  const locked = !mayEdit(place);

  // New text from a draft or an import would leave the caret at its end, and what is typed next would be added to it.
  const textarea = useRef<HTMLTextAreaElement>(null);
  const textBefore = useRef(text);
  useLayoutEffect(() => {
    const isNews = text !== textBefore.current && typingAt !== place;
    textBefore.current = text;
    if (isNews && document.activeElement === textarea.current) textarea.current?.select();
  });

  const common = {
    ...events,
    id: isCell ? undefined : place,
    "data-place": place,
    "aria-label": label,
    "aria-invalid": misfit?.place === place,
    value: text,
    onFocus: () => setActive(place),
    // A switch to another window is no end to the typing.
    onBlur: ({ target }: FocusEvent) => target === document.activeElement || editor.stopTyping(),
    className: clsx(
      "block w-full scroll-my-16 resize-none placeholder:italic aria-invalid:outline-wrong!",
      isCell
        ? "-outline-offset-2! h-8 truncate bg-transparent px-2 py-1.5 text-[13px] leading-5"
        : "-outline-offset-1! field-sizing-content min-h-8 rounded-md border px-2.5 py-[5px]",
      !isCell && (field.kind === "transcript" ? "max-h-[70vh]" : "max-h-40"),
      !isCell && (entry?.state === "confirmed" ? "bg-canvas" : "border-line-strong bg-surface"),
      isCell && field.type && "text-right",
      isCell && entry?.origin === "draft" && isDoubtful(entry) && "bg-doubt-soft!",
      active === place && "outline-2 outline-accent",
    ),
  };

  const choices = KINDS[field.kind].answers ?? field.choices;
  if (!choices?.length) {
    return (
      <textarea
        {...common}
        ref={textarea}
        rows={1}
        wrap={isCell ? "off" : "soft"}
        spellCheck={false}
        dir="auto"
        title={isCell ? text : undefined}
        readOnly={locked}
        placeholder={field.kind === "question" ? "Type the question" : placeholderOf(entry, isCell)}
        onChange={({ target }) => onValue(storableText(target.value) || null)}
      />
    );
  }
  return (
    <select
      {...common}
      disabled={locked}
      onChange={({ target }) => {
        const fitted = fitValue(field, target.value);
        onValue("value" in fitted ? fitted.value : target.value);
      }}
    >
      <option value="">{placeholderOf(entry, isCell)}</option>
      {[...new Set([...choices, text])].filter(Boolean).map((choice) => (
        <option key={choice}>{choice}</option>
      ))}
    </select>
  );
}
