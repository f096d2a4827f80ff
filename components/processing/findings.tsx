import { Check } from "lucide-react";
import { useRef, useState } from "react";
import { toast } from "sonner";
import { call } from "@/components/call";
import { MatchPicker } from "@/components/lookups/match-picker";
import { Button } from "@/components/ui/button";
import { Notice } from "@/components/ui/notice";
import { Time } from "@/components/ui/time";
import { useAction } from "@/components/use-action";
import { useCall } from "@/components/use-call";
import { HOLDS, type Hold, isOpen, type Match, whyOpen } from "@/lib/review/findings";

type Ids = { projectId: string; jobId: string };

/** Until someone says that such a document belongs here, its matches and doubts mean nothing. */
export const isSetAside = (findings?: { holds: Hold[] }): boolean => findings?.holds.includes("other-kind") ?? false;

/** What a reviewer has to decide about a document besides its values, and the way on that asks for it. */
export function useFindings(ids: Ids, leave: () => void) {
  const { data, mutate: refresh } = useCall("getFindings", ids, { dedupingInterval: 0 });
  const [picking, setPicking] = useState<{ name: string; isLeaving?: boolean }>();
  const asked = useRef(new Set<string>());

  /** Each open question is put once. Whoever passes it over leaves the document waiting. */
  async function askOrLeave() {
    const now = await refresh();
    if (!now || now.rejection !== null) return leave();
    const matches = isSetAside(now) ? [] : Object.entries(now.matches);
    const [name] = matches.find(([name, match]) => isOpen(match) && !asked.current.has(name)) ?? [];
    const holds: Hold[] = isSetAside(now) ? ["other-kind"] : now.holds;
    const hold = holds.find((each) => !asked.current.has(`/${each}`));
    asked.current.add(name ?? `/${hold}`);
    if (name) setPicking({ name, isLeaving: true });
    else if (hold) toast.info(`${HOLDS[hold]} Decide that above, or go on and leave it waiting.`);
    else leave();
  }
  return { ids, data, refresh, picking, setPicking, askOrLeave, leave };
}

const ANSWERS: Record<Hold, { release: string; reject: string; reason: string }> = {
  duplicate: { release: "Keep both", reject: "Reject as a duplicate", reason: "A duplicate of an earlier document" },
  "other-kind": { release: "It belongs here", reject: "Reject as another kind", reason: "Another kind of document" },
};

const LINE = "flex shrink-0 flex-wrap items-center gap-x-3 gap-y-1 rounded-none border-b px-4 py-1.5";

function inWords(name: string, match: Match): string {
  if (isOpen(match)) return whyOpen(name, match);
  if (match.id !== null) return `${match.text} (${match.id})`;
  return match.status === "blank" ? "Blank" : "Not in the table";
}

export function Findings(findings: ReturnType<typeof useFindings>) {
  const { ids, data, refresh, picking, setPicking, askOrLeave, leave } = findings;
  const { busy, act } = useAction();
  if (!data) return null;
  const { matches, holds, original, rejection } = data;
  if (rejection !== null) return <Notice className={LINE}>Rejected: {rejection}</Notice>;
  const decisions = (hold: Hold) => (
    <span className="ml-auto flex gap-2">
      <Button
        size="sm"
        disabled={busy}
        onClick={() => act(() => call("releaseDocument", { ...ids, hold }).then(() => refresh()))}
      >
        {ANSWERS[hold].release}
      </Button>
      <Button
        size="sm"
        disabled={busy}
        onClick={() => act(() => call("rejectDocument", { ...ids, reason: ANSWERS[hold].reason }).then(leave))}
      >
        {ANSWERS[hold].reject}
      </Button>
    </span>
  );
  if (isSetAside(data)) {
    return (
      <Notice tone="doubt" className={LINE}>
        {HOLDS["other-kind"]}
        {decisions("other-kind")}
      </Notice>
    );
  }
  const isHeldAsDuplicate = holds.includes("duplicate");
  return (
    <>
      {(original || isHeldAsDuplicate) && (
        <Notice tone={isHeldAsDuplicate ? "doubt" : "neutral"} className={LINE}>
          {original ? (
            <span>
              It is likely a duplicate of{" "}
              <a href={`?job=${original.id}`} target="_blank" rel="noopener" className="underline">
                {original.name}
              </a>
              , sent <Time value={original.createdAt} />.
            </span>
          ) : (
            "It is likely a duplicate of a document that has since been deleted."
          )}
          {isHeldAsDuplicate && decisions("duplicate")}
        </Notice>
      )}
      {Object.entries(matches).map(([name, match]) => (
        <Notice key={name} tone={isOpen(match) ? "doubt" : "neutral"} className={LINE}>
          <span className="flex items-center gap-1.5">
            {match.id !== null && <Check aria-hidden className="size-3.5 text-good" />}
            <strong className="font-medium">Look-up {name}:</strong> {inWords(name, match)}
          </span>
          <Button size="sm" className="ml-auto" onClick={() => setPicking({ name })}>
            {isOpen(match) ? "Choose a row" : "Change"}
          </Button>
        </Notice>
      ))}
      {picking && matches[picking.name] && (
        <MatchPicker
          ids={ids}
          name={picking.name}
          match={matches[picking.name]}
          onClose={() => setPicking(undefined)}
          onChosen={() => {
            setPicking(undefined);
            return picking.isLeaving ? askOrLeave() : refresh();
          }}
        />
      )}
    </>
  );
}
