import { ChevronDown, ChevronUp } from "lucide-react";
import { type Ref, useEffect, useRef, useState } from "react";
import { Input } from "@/components/ui/field";
import { IconButton } from "@/components/ui/icon-button";
import { Notice } from "@/components/ui/notice";
import { useCall } from "@/components/use-call";
import { MOST_FOUND, type Passage } from "@/lib/documents/search/passages";
import type { DocumentIds } from "./use-conversation";

const TYPING_MILLISECONDS = 250;

/** What is sought in a document, where it stands, and which of those places is shown. */
export function useFind(ids: DocumentIds) {
  const [typed, setTyped] = useState("");
  const [text, setText] = useState("");
  const [at, setAt] = useState(0);
  useEffect(() => {
    const timer = setTimeout(() => {
      setText(typed.trim());
      setAt(0);
    }, TYPING_MILLISECONDS);
    return () => clearTimeout(timer);
  }, [typed]);
  const { data: places, error, isLoading } = useCall("findInDocument", text ? { ...ids, text } : null);
  return { typed, setTyped, places, error, isLoading, at, setAt };
}

interface FindPanelProps {
  find: ReturnType<typeof useFind>;
  inputRef: Ref<HTMLInputElement>;
  onShow(place: Passage): void;
}

export function FindPanel({ find, inputRef, onShow }: FindPanelProps) {
  const { typed, setTyped, places, error, isLoading, at, setAt } = find;
  const count = places?.length ?? 0;
  const list = useRef<HTMLOListElement>(null);
  function show(index: number) {
    if (!places?.length) return;
    const next = (index + count) % count;
    setAt(next);
    onShow(places[next]);
    list.current?.children[next]?.scrollIntoView({ block: "nearest" });
  }
  const total = count === MOST_FOUND ? `the first ${count}` : count;

  return (
    <>
      <div className="flex items-center gap-1 border-b p-3">
        <Input
          ref={inputRef}
          type="search"
          label="Find in the document"
          hideLabel
          autoFocus
          className="min-w-0 flex-1"
          placeholder="A word, a phrase or a number"
          maxLength={200}
          value={typed}
          onChange={({ target }) => setTyped(target.value)}
          onKeyDown={({ key, shiftKey }) => key === "Enter" && show(at + (shiftKey ? -1 : 1))}
        />
        <p role="status" className="whitespace-nowrap px-1 text-muted text-xs">
          {isLoading ? "Looking…" : places && (count > 0 ? `${at + 1} of ${total}` : "Not found")}
        </p>
        <IconButton
          label="Previous match"
          keys="Shift+Enter"
          disabled={count === 0}
          onClick={() => show(at - 1)}
          icon={ChevronUp}
        />
        <IconButton
          label="Next match"
          keys="Enter"
          disabled={count === 0}
          onClick={() => show(at + 1)}
          icon={ChevronDown}
        />
      </div>
      {error && (
        <Notice tone="wrong" className="m-4">
          {error.message}
        </Notice>
      )}
      {!places && !error && (
        <p className="p-4 text-muted">Letter case, accents and the separators in numbers do not matter.</p>
      )}
      <ol ref={list} aria-label="Matches" className="min-h-0 flex-1 overflow-y-auto empty:hidden">
        {places?.map(({ page, text }, index) => (
          <li key={index}>
            <button
              type="button"
              aria-pressed={index === at}
              onClick={() => show(index)}
              className="w-full border-b px-4 py-2 text-left text-xs hover:bg-subtle aria-pressed:bg-accent-soft"
            >
              <span className="line-clamp-2 break-words text-muted">
                <span className="font-medium text-accent">Page {page}</span> {text}
              </span>
            </button>
          </li>
        ))}
      </ol>
    </>
  );
}
