import { useState } from "react";

/** The number of the page that is shown. Typing another, and Enter, turns to it. */
export function PageNumber({ page, pages, turnTo }: { page: number; pages: number; turnTo(page: number): void }) {
  const [typed, setTyped] = useState<string>();
  function turn() {
    if (typed) turnTo(Math.min(Math.max(Number(typed), 1), pages));
    setTyped(undefined);
  }
  return (
    <span className="flex items-center gap-1 whitespace-nowrap">
      Page
      <input
        aria-label="Page number"
        inputMode="numeric"
        className="h-6 w-10 rounded border border-line-strong bg-surface text-center text-ink"
        value={typed ?? page}
        onFocus={({ target }) => target.select()}
        onChange={({ target }) => setTyped(target.value.replace(/\D/g, ""))}
        onBlur={turn}
        onKeyDown={(event) => {
          if (event.key !== "Enter") return;
          // Elsewhere on the page, Enter may confirm a value.
          event.stopPropagation();
          turn();
        }}
      />
      of {pages}
    </span>
  );
}
