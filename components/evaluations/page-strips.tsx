"use client";

import clsx from "clsx";
import { uniq } from "es-toolkit";
import type { ResultOf } from "@/components/call";
import { Card } from "@/components/ui/card";
import { TONES } from "@/components/ui/tone";
import { fileNameOf } from "@/lib/exchange/file-names";
import { formatCount, formatPercent } from "@/lib/format";
import { pageRuns } from "@/lib/page-runs";
import type { SplitFigures } from "@/lib/scoring/score";
import type { Scoping } from "./value-list";

type Packet = NonNullable<ResultOf<"getEvaluation">["packets"]>[number];

/** The first and last page of each unbroken stretch. */
const stretchesOf = (pages: number[]): [number, number][] =>
  pageRuns(uniq(pages).sort((a, b) => a - b)).map((run) => [run[0], run[run.length - 1]]);

function Strip({ packet, side }: { packet: Packet; side: "expected" | "actual" }) {
  const blocks = packet[side].flatMap((section) =>
    stretchesOf(section.pages.filter((page) => page >= 1 && page <= packet.pages)).map(([first, last]) => ({
      ...section,
      first,
      last,
    })),
  );
  return (
    <span className="flex items-center gap-2 text-[11px]">
      <span className="w-15 shrink-0 text-muted">{side === "expected" ? "Expected" : "Actual"}</span>
      <span className="grid min-w-0 flex-1" style={{ gridTemplateColumns: `repeat(${packet.pages}, minmax(0, 1fr))` }}>
        {blocks.map(({ first, last, isRight, class: name }) => (
          <span
            key={`${first} ${last} ${name}`}
            title={`${name ?? "No class"}: ${first === last ? `page ${first}` : `pages ${first}–${last}`}`}
            style={{ gridRow: 1, gridColumn: `${first} / ${last + 1}` }}
            className={clsx(
              "mr-0.5 truncate rounded-r-sm border-current border-l-2 px-1 leading-5",
              side === "expected" ? TONES.neutral : isRight ? TONES.good : TONES.wrong,
            )}
          >
            {name ?? "No class"}
          </span>
        ))}
      </span>
    </span>
  );
}

export function PageStrips({
  packets,
  figures,
  scope,
  onScope,
}: { packets: Packet[]; figures?: SplitFigures<number> } & Scoping) {
  return (
    <Card
      flush
      title="Where packets were cut"
      description={
        figures &&
        `Pages in the right class ${formatPercent(figures.pages)} · whole sections ${formatPercent(figures.sections)} · also in order ${formatPercent(figures.order)}. The worst packets come first.`
      }
    >
      <ul className="max-h-[32rem] divide-y overflow-y-auto">
        {packets.map((packet) => {
          const { documentId } = packet;
          const name = fileNameOf(packet.name);
          const pressed = scope?.filter.documentId === documentId;
          return (
            <li key={documentId}>
              <button
                type="button"
                aria-pressed={pressed}
                onClick={() => onScope(pressed ? null : { name, filter: { documentId } })}
                className="-outline-offset-2 block w-full space-y-0.5 px-4 py-2 text-left hover:bg-canvas aria-pressed:bg-accent-soft"
              >
                <span className="block truncate pb-0.5 text-[13px]">
                  {name} <span className="text-muted text-xs">{formatCount(packet.pages, "page")}</span>
                </span>
                <Strip packet={packet} side="expected" />
                <Strip packet={packet} side="actual" />
              </button>
            </li>
          );
        })}
      </ul>
    </Card>
  );
}
