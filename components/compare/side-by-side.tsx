"use client";

import clsx from "clsx";
import Link from "next/link";
import type { CSSProperties, ReactNode } from "react";
import { ShareBar } from "@/components/charts/share-bar";
import { ConfigBadges } from "@/components/configs/config-badges";
import { authorOf } from "@/components/configs/wording";
import { Card } from "@/components/ui/card";
import { Table, Td, Th } from "@/components/ui/table";
import { formatInterval, formatMoney, formatPageCost, formatPercent, formatPoints, formatWhole } from "@/lib/format";
import { AUTOMATION_LABELS, automationFigures, ruleInWords } from "@/lib/pipeline/review/wording";
import type { Compared, ComparisonView } from "@/lib/server/compare/compare-configs";
import { BetterAndWorse, type Pair } from "./changes-dialog";
import { monthlyCost, named, reviewHours, timeToMake, type Volume } from "./verdict";

type Row = [label: string, cellOf: (config: Compared) => ReactNode];

/** The figures behind the verdict, one column for each config. */
export function Totals({
  comparison: { projectId, configs, reviewRule },
  volume,
}: {
  comparison: ComparisonView;
  volume: Volume;
}) {
  const monthly = (perPage: number | null | undefined) =>
    perPage == null ? null : formatWhole(perPage * volume.pages);
  const rows: Row[] = [
    ...AUTOMATION_LABELS.map(
      (label, index): Row => [
        label,
        ({ work }) => {
          const figure = work?.automation && automationFigures(work.automation)[index];
          return (
            figure && (
              <>
                <span className={clsx("text-muted text-xs max-md:block print:block", configs.length > 2 && "block")}>
                  {figure.count}
                </span>{" "}
                <span className={clsx("inline-block w-12", index === 0 && "font-semibold")}>{figure.share}</span>
              </>
            )
          );
        },
      ],
    ),
    ["Accuracy", ({ figure }) => <span className="font-semibold">{formatPercent(figure?.accuracy)}</span>],
    ["95% interval", ({ figure }) => figure && formatInterval(figure.interval)],
    [
      "Values right",
      ({ id, figure, summary }) =>
        summary && (
          <Link className="link" href={`/projects/${projectId}/configs/${id}?evaluation=${figure?.evaluationId}`}>
            {formatWhole(summary.right)} of {formatWhole(summary.cells)}
          </Link>
        ),
    ],
    [
      "Cost per 1,000 pages",
      ({ figure, uploaded }) =>
        figure && `${formatPageCost(figure.costPerPage)}${uploaded && figure.costPerPage !== null ? " (stated)" : ""}`,
    ],
    ["Cost a month", (config) => formatMoney(monthlyCost(config, volume))],
    ["Wrong values a month", ({ work }) => monthly(work?.wrongPerPage)],
    ["Values sent to review a month", ({ work }) => monthly(work?.checksPerPage)],
    ["Review work a month", (config) => reviewHours(config, volume)],
    ["Wrong values that review would miss", ({ work }) => monthly(work?.unnoticedPerPage)],
    ["Made by", authorOf],
    ["Time to make", timeToMake],
  ];
  const totalsDiffer = new Set(configs.flatMap(({ summary }) => summary?.cells ?? [])).size > 1;
  return (
    <Card
      flush
      title="Side by side"
      description={`A month is ${formatWhole(volume.pages)} pages like these. ${ruleInWords(reviewRule)} A check takes ${volume.secondsPerCheck} s.${totalsDiffer ? " The totals of values differ because each extra row or section that a config gives counts against it." : ""}`}
    >
      <Table className="[&_td]:py-1.5">
        <thead>
          <tr>
            <td />
            {configs.map(({ id, title, pinned, leftOut }) => (
              <Th key={id} numeric className="whitespace-normal! text-[13px] text-ink!">
                <span className="inline-flex flex-wrap items-center justify-end gap-x-1.5">
                  {title} <ConfigBadges pinned={pinned} approximate={leftOut.length > 0} />
                </span>
              </Th>
            ))}
          </tr>
        </thead>
        <tbody>
          {rows.map(([label, cellOf]) => (
            <tr key={label} className="break-inside-avoid">
              <th scope="row" className="pl-4 font-normal text-muted">
                {label}
              </th>
              {configs.map((config) => (
                <Td key={config.id} numeric className="max-md:whitespace-normal print:whitespace-normal">
                  {cellOf(config) ?? <span className="text-muted">Unknown</span>}
                </Td>
              ))}
            </tr>
          ))}
        </tbody>
      </Table>
    </Card>
  );
}

/** Each field or segment under every config, with the regressions of `pair.config` first. */
export function Parts({ by, configs, pair }: { by: "field" | "segment"; configs: Compared[]; pair: Pair }) {
  const parts = pair.config.standing?.[by] ?? [];
  if (parts.length === 0) return null;
  const columns = configs.map(({ id, title, summary }) => ({ id, title, estimates: new Map(summary?.[`${by}s`]) }));
  return (
    <Card
      flush
      title={by === "field" ? "Fields" : "Segments"}
      description={`Where ${named(pair.config)} falls behind ${named(pair.reference)} comes first.`}
    >
      <Table>
        <thead>
          <tr>
            <Th className="md:w-1/5">{by === "field" ? "Field" : "Segment"}</Th>
            {columns.map(({ id, title }) => (
              <Th key={id} className="whitespace-normal!">
                {title}
              </Th>
            ))}
            <Th numeric className="w-20 max-sm:hidden">
              Points
            </Th>
            <Th numeric className="md:w-44">
              Values
            </Th>
          </tr>
        </thead>
        <tbody>
          {parts.map(({ name, difference, ...counts }) => (
            <tr key={name} className="break-inside-avoid">
              <Td className="wrap-anywhere min-w-24">{name}</Td>
              {columns.map(({ id, estimates }) => {
                const estimate = estimates.get(name);
                return (
                  <Td
                    key={id}
                    className="w-px md:w-(--share)"
                    style={{ "--share": `${60 / columns.length}%` } as CSSProperties}
                  >
                    {estimate && <ShareBar share={estimate.accuracy} interval={estimate.interval} />}
                  </Td>
                );
              })}
              <Td
                numeric
                className={clsx(
                  "font-medium max-sm:hidden",
                  difference < 0 ? "text-wrong" : difference > 0 ? "text-good" : "text-muted",
                )}
              >
                {formatPoints(difference)}
              </Td>
              <Td numeric className="max-md:whitespace-normal print:whitespace-normal">
                <BetterAndWorse {...pair} counts={counts} part={{ [by]: name }} />
              </Td>
            </tr>
          ))}
        </tbody>
      </Table>
    </Card>
  );
}
