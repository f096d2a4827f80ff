"use client";

import { once } from "es-toolkit";
import { Search } from "lucide-react";
import { useDeferredValue, useMemo, useRef, useState } from "react";
import { Badge } from "@/components/ui/badge";
import { DocumentViewer, type Mark } from "@/components/viewer/document-viewer";
import { pagesUrlOf } from "@/components/viewer/page-url";
import { columnsOf, entriesAt, slotsOf } from "@/lib/labels/places";
import { edited } from "@/lib/review/edits";
import { locate } from "@/lib/review/locate";
import { cellFrom, cellPlace, rowsOf, spareRowOf, withCell } from "@/lib/review/table-edits";
import { fitOrKeep, fitText, habitsOf } from "@/lib/review/typed-text";
import { extendPick, findText, findValue, type PlacedWord, sourceOfWords, textOfWords } from "@/lib/review/words";
import { isBlank } from "@/lib/values/json";
import { type Desk, useDesk } from "./desk";
import { useKeys } from "./keys";
import { type Pick, WordLayer } from "./word-layer";

const NO_WORDS: PlacedWord[] = [];

/** Fills the active field from the page. In a grid the next cell then becomes active, so a row is one click a column. */
function usePicking({ schema, shown, words = NO_WORDS, active, edit, goTo, editor }: Desk) {
  const last = useRef<{ place: string; words: PlacedWord[]; thenActive: string }>(null);

  const habits = useMemo(() => once(() => habitsOf(words.map(({ text }) => text))), [words]);

  function cellToFill(place: string) {
    const found = locate(schema, shown, place);
    if (found?.field.kind !== "list") return found;
    const table = { place, field: found.field };
    const [first] = columnsOf(table.field);
    return first && locate(schema, shown, cellPlace(table, spareRowOf(rowsOf(shown, table)), first));
  }

  return ({ words: picked, drawn, isAdding }: Pick) => {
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

/** The active value's box, and more faintly those of the other fields and of the active table. */
function useMarks({ schema, shown, words = NO_WORDS, active, owner, page, suggested }: Desk): Mark[] {
  const found = active ? locate(schema, shown, active) : undefined;
  const field = found?.field;
  const entry = active ? shown[active] : undefined;
  const sought = useDeferredValue(entry?.source ? null : (entry?.value ?? null));
  const printed = useMemo(
    () => (field && field.kind !== "list" ? findValue(words, field, sought).slice(0, 20).map(sourceOfWords) : []),
    [words, field, sought],
  );
  const slots = slotsOf(schema, shown);

  const others = slots.flatMap(({ place }) => {
    const entries = place === owner ? entriesAt(shown, place).map(([, each]) => each) : [shown[place]];
    const tone = shown[place]?.state === "confirmed" ? "settled" : "faint";
    return entries.flatMap((each): Mark[] =>
      each?.source?.page === page && each !== entry ? [{ ...each.source, tone }] : [],
    );
  });
  const firstCell =
    field?.kind === "list" && active && entriesAt(shown, active).find(([, each]) => each.source)?.[1].source;
  const own =
    entry?.source && !entry.rows
      ? [entry.source]
      : printed.toSorted((a, b) => Number(b.page === page) - Number(a.page === page));
  return [
    ...others,
    ...suggested.flat().flatMap((cell): Mark[] => (cell?.source ? [{ ...cell.source, tone: "found" }] : [])),
    ...(firstCell ? [{ ...firstCell, tone: "faint" as const, reveal: true }] : []),
    ...own.map(
      (source, index): Mark =>
        index === 0 ? { ...source, reveal: true, label: "Where the value is" } : { ...source, tone: "faint" },
    ),
  ];
}

export function PageSide() {
  const desk = useDesk();
  const { project, review, words, page, setPage, readOnly, active, goTo, schema } = desk;
  const [query, setQuery] = useState("");
  const [turn, setTurn] = useState(0);
  const findInput = useRef<HTMLInputElement>(null);
  const matches = useMemo(() => findText(words ?? [], query).map(sourceOfWords), [words, query]);
  const current = turn % Math.max(1, matches.length);
  const valueMarks = useMarks(desk);
  const pick = usePicking(desk);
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
        placeholder={words ? "Find" : "Reading…"}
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
  const value = active ? desk.shown[active]?.value : null;
  const isPrintable = schema.task !== "classification" && !isBlank(value) && typeof value !== "boolean";
  const isNowhere = words && isPrintable && !valueMarks.some(({ reveal }) => reveal);
  const canPick = !readOnly && (schema.task === "extraction" || schema.task === "packet");
  return (
    <DocumentViewer
      pagesUrl={pagesUrlOf(project.id, review.id)}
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
      className="flex-1"
    />
  );
}
