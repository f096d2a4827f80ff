"use client";

import { once } from "es-toolkit";
import { Search } from "lucide-react";
import { useMemo, useRef, useState } from "react";
import { Badge } from "@/components/ui/badge";
import { Notice } from "@/components/ui/notice";
import { DocumentViewer, type Mark } from "@/components/viewer/document-viewer";
import { columnsOf } from "@/lib/labels/places";
import { edited } from "@/lib/review/edits";
import { locate } from "@/lib/review/locate";
import { cellFrom, cellPlace, rowsOf, spareRowOf, withCell } from "@/lib/review/table-edits";
import { fitOrKeep, fitText } from "@/lib/review/typed-text";
import { extendPick, findText, type PlacedWord, sourceOfWords, textOfWords } from "@/lib/review/words";
import { readsFields } from "@/lib/schema/tasks";
import { habitsOf } from "@/lib/values/habits";
import { useKeys } from "./keys";
import { type ReviewState, useReview } from "./review-state";
import { useMarks } from "./use-marks";
import { type Picked, WordLayer } from "./word-layer";

const NO_WORDS: PlacedWord[] = [];

/** Fills the active field from the page. In a grid the next cell then becomes active, so a row is one click a column. */
function usePicking({ schema, shown, words = NO_WORDS, active, edit, goTo, editor }: ReviewState) {
  const last = useRef<{ place: string; words: PlacedWord[]; thenActive: string }>(null);

  const habits = useMemo(() => once(() => habitsOf(words.map(({ text }) => text))), [words]);

  function cellToFill(place: string) {
    const found = locate(schema, shown, place);
    if (found?.field.kind !== "list") return found;
    const table = { place, field: found.field };
    const [first] = columnsOf(table.field);
    return first && locate(schema, shown, cellPlace(table, spareRowOf(rowsOf(shown, table)), first));
  }

  return ({ words: picked, drawn, isAdding }: Picked) => {
    const earlier = isAdding && last.current?.thenActive === active ? last.current : null;
    const found = active && cellToFill(earlier?.place ?? active);
    if (!found || found.field.kind === "list") return;
    const { place, field, cell } = found;
    const chosen = earlier ? extendPick(words, earlier.words, picked) : picked;
    const text = textOfWords(chosen);

    // Words that are not one of the choices, such as the caption of a ticked box, only say where the value is.
    const isChoice = field.kind === "boolean" || Boolean(field.choices?.length);
    const givesValue = chosen.length > 0 && !(isChoice && "problem" in fitText(field, text));
    const value = givesValue
      ? fitOrKeep(field, text, habits())
      : (shown[place]?.value ?? (field.kind === "boolean" || null));
    const entry = edited(shown[place], { value, source: chosen.length > 0 ? sourceOfWords(chosen) : drawn });
    edit(cell ? withCell(shown, cell, place, entry) : { [place]: entry });

    const thenActive = (cell && givesValue && cellFrom(editor.getState().shown, cell, 1)) || place;
    last.current = { place, words: chosen, thenActive };
    goTo(thenActive);
  };
}

export function PageSide() {
  const reviewState = useReview();
  const { project, review, words, wordsFailure, page, setPage, readOnly, active, goTo, schema } = reviewState;
  const [query, setQuery] = useState("");
  const [turn, setTurn] = useState(0);
  const findInput = useRef<HTMLInputElement>(null);
  const matches = useMemo(() => findText(words ?? [], query).map(sourceOfWords), [words, query]);
  const current = turn % Math.max(1, matches.length);
  const { marks: valueMarks, isNowhere } = useMarks(reviewState);
  const pick = usePicking(reviewState);
  const [isFinding, setIsFinding] = useState(false);
  const matchMarks = matches.map(
    (source, index): Mark => ({
      ...source,
      tone: index === current ? "doubt" : "found",
      reveal: isFinding && index === current,
    }),
  );

  useKeys({
    "mod+f": () => findInput.current?.select(),
    pagedown: () => setPage(Math.min(review.pages, page + 1)),
    pageup: () => setPage(Math.max(1, page - 1)),
  });

  const find = (
    <label className="flex h-7 min-w-0 items-center gap-1.5 rounded-md border bg-surface px-2 focus-within:border-accent">
      <Search aria-hidden className="size-3.5 shrink-0" />
      <input
        ref={findInput}
        aria-label="Find in the document"
        placeholder={words || wordsFailure ? "Find" : "Reading…"}
        className="w-28 min-w-0 text-ink outline-none!"
        value={query}
        onFocus={() => setIsFinding(true)}
        onBlur={() => setIsFinding(false)}
        onChange={(event) => {
          setQuery(event.target.value);
          setTurn(0);
        }}
        onKeyDown={({ key, shiftKey }) => {
          if (key === "Enter") setTurn(current + (shiftKey ? matches.length - 1 : 1));
          if (key !== "Escape") return;
          setQuery("");
          if (active) goTo(active);
        }}
      />
      <span role="status" className="whitespace-nowrap">
        {query && (matches.length > 0 ? `${current + 1} of ${matches.length}` : "None")}
      </span>
    </label>
  );
  const canPick = !readOnly && readsFields(schema);
  return (
    <div className="flex min-h-0 min-w-0 flex-1 flex-col">
      {wordsFailure && (
        <Notice tone="doubt" className="rounded-none">
          {wordsFailure}
        </Notice>
      )}
      <DocumentViewer
        projectId={project.id}
        documentId={review.id}
        pages={review.pages}
        page={page}
        onPageChange={setPage}
        marks={isFinding ? [...matchMarks, ...valueMarks] : [...valueMarks, ...matchMarks]}
        overlay={(number) => canPick && <WordLayer page={number} words={words ?? NO_WORDS} onPick={pick} />}
        tools={
          <>
            {isNowhere && <Badge tone="doubt">Not found on the page</Badge>}
            {find}
          </>
        }
        className="min-h-0 flex-1"
      />
    </div>
  );
}
