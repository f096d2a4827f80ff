import { createContext, use, useEffect, useLayoutEffect, useRef, useState, useSyncExternalStore } from "react";
import { isSettled, type Label } from "@/lib/labels/label";
import { placesToConfirm } from "@/lib/labels/places";
import { confirmed, type Entries, type Misfit, ownerOf } from "@/lib/review/edits";
import { locate } from "@/lib/review/locate";
import type { LabelEditor, Review } from "./label-editor";
import type { Project } from "./use-editors";
import { useSuggestedRows } from "./use-suggested-rows";

/** Where the focus goes when no field is left open. */
export const END_PLACE = "end";

const POLL_MILLISECONDS = { drafting: 400, usual: 3000 };

export type DeskOptions = {
  project: Project;
  editor: LabelEditor;
  /** Where to begin, if not at the first open field. */
  firstPlace?: string | null;
  /** The only fields that Enter visits. The others can still be edited. */
  only?: string[];
};

/** Everything that the parts of the reviewer share about one open document. */
export function useDeskState({ project, editor, firstPlace, only }: DeskOptions) {
  const { schema } = project;
  const state = useSyncExternalStore(editor.subscribe, editor.getState);
  const { shown } = state;
  const review = state.review as Review;
  const panel = useRef<HTMLElement>(null);

  const placesDue = (label: Label) => placesToConfirm(schema, label).filter((place) => only?.includes(place) ?? true);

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

  const lookedAt = useRef(active);
  useEffect(() => {
    lookedAt.current = active;
  });
  useEffect(() => {
    let timer: ReturnType<typeof setTimeout>;
    let isOpen = true;
    async function poll() {
      if (!document.hidden) await editor.refresh(() => lookedAt.current);
      if (isOpen)
        timer = setTimeout(poll, POLL_MILLISECONDS[editor.getState().review?.isDrafting ? "drafting" : "usual"]);
    }
    poll();
    return () => {
      isOpen = false;
      clearTimeout(timer);
      editor.flush();
    };
  }, [editor]);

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

  function confirm(place: string): void {
    const now = editor.getState().shown;
    const field = locate(schema, now, place)?.field;
    const result = field
      ? confirmed(now, place, field)
      : { entries: { [place]: { ...now[place], state: "confirmed" } } as Entries };
    if (result.entries) {
      settle(place, result.entries);
    } else {
      setMisfit(result.misfit);
      goTo(result.misfit.place);
    }
  }

  const suggested = useSuggestedRows(editor, shown, project.can.label ? owner : undefined, active);

  return {
    ...state,
    review,
    project,
    schema,
    editor,
    panel,
    suggested,
    readOnly: !project.can.label,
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
  };
}

export type Desk = ReturnType<typeof useDeskState>;

export const DeskContext = createContext<Desk | null>(null);

export const useDesk = () => use(DeskContext) as Desk;
