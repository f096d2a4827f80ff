import { isEqual, omit } from "es-toolkit";
import { createContext, use, useEffect, useLayoutEffect, useRef, useState, useSyncExternalStore } from "react";
import { toast } from "sonner";
import { type Entry, isSettled, type Label } from "@/lib/labels/label";
import { placesToConfirm } from "@/lib/labels/places";
import { confirmed, type Entries, isChangedByHand, type Misfit, ownerOf } from "@/lib/review/edits";
import { locate } from "@/lib/review/locate";
import { isBlank } from "@/lib/values/json";
import type { LabelEditor, Review } from "./label-editor";
import type { Project } from "./use-editors";
import { useSuggestedRows } from "./use-suggested-rows";

/** Where the focus goes when no field is left open. */
export const END_PLACE = "end";

export type ReviewOptions = {
  project: Project;
  editor: LabelEditor;
  /** Where to begin, if not at the first open field. */
  firstPlace?: string | null;
  /** The fields that Enter visits, besides any that a person changes. Without it, all. */
  only?: string[];
  /** The places of the rows to check, where the rest of their table needs no review. */
  doubtfulRows?: string[];
  /** Whether Alt+N is the footer's way on, and not a plain move. */
  leavesByKey?: boolean;
};

/** Everything that the parts of the reviewer share about one open document. */
export function useReviewState({ project, editor, firstPlace, only, doubtfulRows, leavesByKey }: ReviewOptions) {
  const state = useSyncExternalStore(editor.subscribe, editor.getState);
  const { shown } = state;
  const review = state.review as Review;
  const { schema } = review;
  const panel = useRef<HTMLElement>(null);

  const placesDue = (label: Label) =>
    placesToConfirm(schema, label).filter((place) => !only || only.includes(place) || isChangedByHand(label, place));

  /** The first open field after one, going round to those that were passed over. */
  function nextOpen(after?: string): string {
    const now = editor.getState().shown;
    const places = placesDue(now);
    const start = places.indexOf(after ?? "") + 1;
    const isOpen = (place: string) => !isSettled(now[place]) && now[place]?.state !== "unclear";
    return [...places.slice(start), ...places.slice(0, start)].find(isOpen) ?? END_PLACE;
  }

  const [focus, setFocus] = useState(() => ({ place: firstPlace ?? nextOpen() }));
  const [chosen, setActive] = useState(focus.place);
  const [misfit, setMisfit] = useState<Misfit>();
  const [note, setNote] = useState<{ place: string; kind: "question" | "reason" }>();
  /** The label as it was taken over, less the values that have been warned about since. */
  const inherited = useRef<Label>({});
  const [page, setPage] = useState(1);
  const owner = ownerOf(schema, shown, chosen);
  const active = owner ? chosen : undefined;

  useLayoutEffect(() => {
    const element = panel.current?.querySelector<HTMLElement>(`[data-place="${CSS.escape(focus.place)}"]`);
    element?.focus();
    // With its name above it and any question below it.
    if (element?.id) element.closest("fieldset")?.scrollIntoView({ block: "nearest" });
    // A short value is mostly typed over, and a long one mended.
    if (element instanceof HTMLTextAreaElement && !element.value.includes("\n\n")) element.select();
  }, [focus]);

  // A class has nothing to focus until its draft has come.
  const hasEntry = focus.place in shown;
  useEffect(() => {
    if (hasEntry && document.activeElement === document.body) setFocus(({ place }) => ({ place }));
  }, [hasEntry]);

  useEffect(() => {
    editor.lookedAt = active;
  }, [editor, active]);

  const fieldsSeen = useRef(schema);
  useEffect(() => {
    if (fieldsSeen.current !== schema) toast.info("The project's fields have changed. What you typed is kept.");
    fieldsSeen.current = schema;
  }, [schema]);

  const readOnly = !project.can.label || state.access !== "editing";
  /** Someone who is taken over may finish the value that they are typing. It is then set aside whole. */
  const mayEdit = (place: string) => !readOnly || state.typingAt === place;

  function goTo(place: string): void {
    if (place !== END_PLACE) setActive(place);
    setFocus({ place });
  }

  function edit(entries: Entries, typing?: string): void {
    if (!project.can.label) return;
    setMisfit(undefined);
    editor.edit(entries, typing);
  }

  /** Makes an edit that leaves a field settled, and moves on. */
  function settle(place: string, entries: Entries): void {
    edit(entries);
    editor.flush();
    goTo(nextOpen(place));
  }

  async function takeOver(): Promise<void> {
    await editor.takeOver();
    inherited.current = editor.getState().label;
    goTo(active ?? nextOpen());
  }

  /** A value that was typed and not confirmed when its document was taken over may be half a word. */
  function warnOnceIfUnfinished(place: string, entry: Entry | undefined): Misfit | undefined {
    const isTyped = entry?.origin === "person" && entry.state === "drafted" && !isBlank(entry.value);
    if (!isTyped || !isEqual(entry, inherited.current[place])) return undefined;
    inherited.current = omit(inherited.current, [place]);
    return { place, problem: "may be unfinished: someone else was typing it. Enter again confirms it" };
  }

  function refuse(reason: Misfit): false {
    setMisfit(reason);
    goTo(reason.place);
    return false;
  }

  /** Returns whether it could. */
  function confirm(place: string): boolean {
    if (!mayEdit(place)) return false;
    const now = editor.getState().shown;
    const warning = warnOnceIfUnfinished(place, now[place]);
    if (warning) return refuse(warning);
    const field = locate(schema, now, place)?.field;
    const result = field
      ? confirmed(now, place, field)
      : { entries: { [place]: { ...now[place], state: "confirmed" } } as Entries };
    if (!result.entries) return refuse(result.misfit);
    settle(place, result.entries);
    return true;
  }

  const suggested = useSuggestedRows(editor, shown, readOnly ? undefined : owner, active);

  return {
    ...state,
    review,
    project,
    schema,
    editor,
    panel,
    suggested,
    readOnly,
    mayEdit,
    leavesByKey,
    doubtfulRows,
    /** The place that clicks on the page fill, and the field or table that it lies in. */
    active,
    owner,
    setActive,
    goTo,
    nextOpen,
    placesDue,
    page,
    setPage,
    misfit,
    note,
    setNote,
    edit,
    settle,
    confirm,
    takeOver,
  };
}

export type ReviewState = ReturnType<typeof useReviewState>;

export const ReviewContext = createContext<ReviewState | null>(null);

export const useReview = () => use(ReviewContext) as ReviewState;
