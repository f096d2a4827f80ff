import { Check } from "lucide-react";
import Link from "next/link";
import { useState } from "react";
import { call } from "@/components/call";
import { reviewUrl } from "@/components/documents/review-url";
import { Badge } from "@/components/ui/badge";
import { Button } from "@/components/ui/button";
import { Input } from "@/components/ui/field";
import { useAction } from "@/components/use-action";
import type { Finding, Spot } from "@/lib/health/finding";
import type { Entry } from "@/lib/labels/label";
import { isBlank } from "@/lib/values/json";

type Props = { projectId: string; canTune: boolean; kind: Finding["kind"]; spot: Spot };

type Fix = { label: string; done: string; confirm?: string; apply(): Promise<unknown> };

function fixesFor({ projectId, canTune, kind, spot }: Props, name: string): Fix[] {
  const { documentId, place, entry, suggestion } = spot;
  if (place && entry) {
    const save = (after: Entry) => call("fixValue", { projectId, documentId, change: { place, before: entry, after } });
    const keep = {
      label: "It is right",
      done: "Kept",
      apply: () => save({ ...entry, reason: "Checked against the page." }),
    };
    if (suggestion === undefined) return [keep];
    // The learner's own answer counts as an accepted draft.
    const origin = kind === "disagreement" ? "draft" : "person";
    const edge = String(suggestion).length > String(entry.value).length ? "Keep it instead" : "Drop it instead";
    const label = kind === "convention" ? edge : isBlank(suggestion) ? "Make it blank" : `Change to “${suggestion}”`;
    return [{ label, done: "Changed", apply: () => save({ state: entry.state, value: suggestion, origin }) }, keep];
  }
  if (!canTune) return [];
  const documents = { projectId, documentIds: [documentId] };
  if (kind === "layout")
    return [
      {
        label: "Move to the tuning set",
        done: "Moved",
        apply: () => call("moveDocuments", { ...documents, split: "eval" }),
      },
    ];
  if (kind === "file-name")
    return [{ label: "Rename", done: "Renamed", apply: () => call("renameDocument", { projectId, documentId, name }) }];
  return [
    {
      label: "Delete this copy",
      done: "Deleted",
      confirm: `Delete ${spot.name} and its labels?`,
      apply: () => call("deleteDocuments", documents),
    },
  ];
}

/** One place that a finding points to, with the ways to settle it. */
export function SpotRow(props: Props) {
  const { projectId, canTune, kind, spot } = props;
  const [outcome, setOutcome] = useState<string>();
  const [name, setName] = useState(spot.name);
  const { busy, act } = useAction();
  const settle = ({ apply, done, confirm }: Fix) => {
    if (!confirm || window.confirm(confirm)) act(() => apply().then(() => setOutcome(done)));
  };
  return (
    <li className="flex items-center gap-3 px-4 py-2 text-[13px]">
      <div className="flex w-56 shrink-0 items-center gap-1.5">
        <Link className="link truncate" title={spot.name} href={reviewUrl(projectId, spot.documentId, spot.place)}>
          {spot.name}
        </Link>
        {spot.split === "test" && <Badge>Test</Badge>}
      </div>
      <p className="min-w-0 flex-1">
        {spot.entry && (
          <span className="mr-2 font-medium">{isBlank(spot.entry.value) ? "(blank)" : String(spot.entry.value)}</span>
        )}
        <span className="text-muted">{spot.note}</span>
      </p>
      {outcome ? (
        <Badge tone="good">
          <Check aria-hidden />
          {outcome}
        </Badge>
      ) : (
        <>
          {kind === "file-name" && canTune && (
            <Input
              label={`New name for ${spot.name}`}
              hideLabel
              className="w-64"
              value={name}
              onChange={(event) => setName(event.target.value)}
            />
          )}
          {fixesFor(props, name).map((fix) => (
            <Button key={fix.done} size="sm" title={fix.label} disabled={busy} onClick={() => settle(fix)}>
              <span className="max-w-60 truncate">{fix.label}</span>
            </Button>
          ))}
        </>
      )}
    </li>
  );
}
