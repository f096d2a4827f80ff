import { useState } from "react";
import { call } from "@/components/call";
import { Button } from "@/components/ui/button";
import { Dialog } from "@/components/ui/dialog";
import { Input } from "@/components/ui/field";
import { Loaded } from "@/components/ui/loaded";
import { useAction } from "@/components/use-action";
import { useCall } from "@/components/use-call";
import { isOpen, type Match, whyOpen } from "@/lib/review/findings";

const LONGEST_QUERY = 300;

type Props = {
  ids: { projectId: string; jobId: string };
  name: string;
  match: Match;
  onChosen(): unknown;
  onClose(): void;
};

/** Offers the rows that are most like the document's value, and any others that the reviewer searches for. */
export function MatchPicker({ ids, name, match, onChosen, onClose }: Props) {
  const [query, setQuery] = useState(match.value.slice(0, LONGEST_QUERY));
  const rows = useCall("searchLookup", { projectId: ids.projectId, name, query }, { keepPreviousData: true });
  const { busy, act } = useAction();
  const choose = (row: string | null) => act(() => call("chooseMatch", { ...ids, name, row }).then(onChosen));
  return (
    <Dialog
      open
      size="md"
      title={`Choose from ${name}`}
      description={isOpen(match) ? whyOpen(name, match) : undefined}
      onOpenChange={onClose}
    >
      <fieldset disabled={busy} className="flex min-w-0 flex-col gap-3">
        <Input
          label="Search by words or by id"
          type="search"
          autoFocus
          maxLength={LONGEST_QUERY}
          value={query}
          onChange={({ target }) => setQuery(target.value)}
        />
        <Loaded from={rows}>
          {(found) => (
            <ul aria-label="Rows" className="divide-y rounded-md border">
              {found.length === 0 && <li className="px-3 py-2 text-muted">No row is like this.</li>}
              {found.map(({ id, text, about }) => (
                <li key={id}>
                  <button
                    type="button"
                    className="flex w-full items-baseline gap-3 px-3 py-2 text-left hover:bg-subtle"
                    onClick={() => choose(id)}
                  >
                    <span className="wrap-anywhere font-medium">{text}</span>
                    <span className="min-w-0 flex-1 truncate text-muted text-xs">{about}</span>
                    <span className="wrap-anywhere text-[13px]">{id}</span>
                  </button>
                </li>
              ))}
            </ul>
          )}
        </Loaded>
        <Button className="self-end" onClick={() => choose(null)}>
          It is not in the table
        </Button>
      </fieldset>
    </Dialog>
  );
}
