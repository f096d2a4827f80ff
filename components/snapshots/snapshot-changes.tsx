"use client";

import { Equal } from "lucide-react";
import Link from "next/link";
import { useState } from "react";
import type { ResultOf } from "@/components/call";
import { reviewUrl } from "@/components/documents/review-url";
import { SPLIT_NAMES } from "@/components/documents/wording";
import { Card } from "@/components/ui/card";
import { EmptyState } from "@/components/ui/empty-state";
import { Select } from "@/components/ui/field";
import { Loaded } from "@/components/ui/loaded";
import { Table, Td, Th } from "@/components/ui/table";
import { useCall } from "@/components/use-call";
import { formatCount } from "@/lib/format";
import { isBlank, isJsonObject, type Json } from "@/lib/values/json";

type Comparison = ResultOf<"compareSnapshots">;
type Moment = number | "now";

function inWords(value: Json | undefined): string {
  if (value === undefined) return "Not confirmed";
  if (isBlank(value)) return "Blank";
  if (Array.isArray(value)) return value.length > 0 ? value.map(inWords).join("\n") : "No rows";
  return isJsonObject(value) ? Object.values(value).map(inWords).join(" · ").replaceAll("\n", ", ") : String(value);
}

/** Of two tables, only the rows that differ. */
function differing(before: Json | undefined, after: Json | undefined): string[] {
  const [was, is] = [before, after].map((value) => inWords(value).split("\n"));
  const only = (lines: string[], others: Set<string>) =>
    lines
      .filter((line) => !others.has(line))
      .slice(0, 20)
      .join("\n");
  return [only(was, new Set(is)), only(is, new Set(was))];
}

function cellsOf(change: Comparison["changes"][number]): string[] {
  if (change.change === "value") return [change.field ?? "", ...differing(change.before, change.after)];
  if (change.change === "segment") return ["Segment", change.before ?? "None", change.after ?? "None"];
  const set = SPLIT_NAMES[change.split];
  if (change.change === "moved") return ["Moved", SPLIT_NAMES[change.split === "eval" ? "test" : "eval"], set];
  return change.change === "added" ? ["Added", "", set] : ["No longer labelled", set, ""];
}

function Changes({ projectId, fields, changes, total }: Comparison & { projectId: string }) {
  if (total + fields.length === 0) return <EmptyState icon={Equal} title="Nothing changed" />;
  return (
    <>
      {fields.length > 0 && <p className="border-b px-4 py-3 text-[13px]">{fields.join(" ")}</p>}
      {total > 0 && (
        <Table aria-label="Changes">
          <thead>
            <tr>
              <Th>Document</Th>
              <Th>What</Th>
              <Th>Before</Th>
              <Th>After</Th>
            </tr>
          </thead>
          <tbody className="align-top">
            {changes.map((change) => {
              const [what, before, after] = cellsOf(change);
              const place = change.change === "value" ? change.place : null;
              return (
                <tr key={`${change.documentId} ${change.change} ${place}`}>
                  <Td>
                    <Link
                      prefetch={false}
                      className="link break-all"
                      href={reviewUrl(projectId, change.documentId, place)}
                    >
                      {change.name}
                    </Link>
                  </Td>
                  <Td>{what}</Td>
                  <Td className="whitespace-pre-line text-muted">{before}</Td>
                  <Td className="whitespace-pre-line">{after}</Td>
                </tr>
              );
            })}
          </tbody>
        </Table>
      )}
      {total > changes.length && (
        <p className="border-t px-4 py-2 text-muted text-xs">
          and {formatCount(total - changes.length, "more change")}
        </p>
      )}
    </>
  );
}

/** `numbers` are the project's snapshots, the newest first. */
export function SnapshotChanges({ projectId, numbers }: { projectId: string; numbers: number[] }) {
  const [from, setFrom] = useState<Moment>(numbers[0]);
  const [to, setTo] = useState<Moment>("now");
  const comparison = useCall("compareSnapshots", { projectId, from, to });
  const choice = (label: string, value: Moment, set: (moment: Moment) => void) => (
    <Select label={label} hideLabel value={value} onChange={({ target }) => set(Number(target.value) || "now")}>
      <option value="now">The labels now</option>
      {numbers.map((number) => (
        <option key={number} value={number}>
          Snapshot {number}
        </option>
      ))}
    </Select>
  );
  const actions = (
    <>
      {choice("From", from, setFrom)}
      <span className="text-muted">to</span>
      {choice("To", to, setTo)}
    </>
  );
  return (
    <Card title="What changed" actions={actions} flush>
      <Loaded from={comparison}>{(found) => <Changes projectId={projectId} {...found} />}</Loaded>
    </Card>
  );
}
