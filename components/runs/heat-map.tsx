"use client";

import clsx from "clsx";
import { Card } from "@/components/ui/card";
import { formatPercent, formatPoints } from "@/lib/format";
import type { RunView } from "@/lib/server/runs/get-run";
import type { IterationChoice } from "./iteration-choice";

/** Up to this many columns, each has room for its figure. Fewer are not stretched. */
const ROOMY = 18;

interface HeatMapProps extends IterationChoice {
  run: RunView;
  measure: "eval" | "test";
}

export function HeatMap({ run: { iterations, best }, measure, chosen, onChoose }: HeatMapProps) {
  const fields = [
    ...new Set(iterations.flatMap((iteration) => iteration[measure]?.fields.map(([field]) => field) ?? [])),
  ];
  const columns = iterations.map((iteration) => ({ ...iteration, shares: new Map(iteration[measure]?.fields) }));
  const roomy = columns.length <= ROOMY;
  // Squared, since most of a run happens near the top of the scale; paler where figures are written on it.
  const shade = (share: number) =>
    `color-mix(in oklab, var(--color-accent) ${Math.round(share ** 2 * (roomy ? 48 : 92))}%, var(--color-subtle))`;
  const labelEvery = roomy ? 1 : 5 * Math.ceil(columns.length / 60);
  const scale = (
    <span aria-hidden className="flex items-center gap-1.5 text-muted text-xs">
      0%
      <span
        className="h-2 w-24 rounded-sm"
        style={{ background: `linear-gradient(to right, ${[0, 0.25, 0.5, 0.75, 1].map(shade)})` }}
      />
      100%
    </span>
  );

  return (
    <Card
      title="Fields by iteration"
      description="Each field's accuracy under each config tried. Iterations in bold were kept."
      actions={scale}
    >
      <div className="relative max-h-[30rem] overflow-auto">
        <table className="w-full border-separate border-spacing-0.5 text-xs">
          <thead>
            <tr className="text-muted">
              <th scope="col" className="w-px text-left font-medium">
                Field
              </th>
              {columns.map(({ number, title, kept }) => (
                <th
                  key={number}
                  scope="col"
                  className="min-w-2 p-0"
                  style={{ width: `${80 / Math.max(12, columns.length)}%` }}
                >
                  <button
                    type="button"
                    onClick={() => onChoose(number)}
                    aria-label={`Iteration ${number}: ${title}`}
                    aria-pressed={number === chosen}
                    className={clsx(
                      "block h-6 w-full rounded-sm text-[11px] aria-pressed:bg-ink aria-pressed:text-surface",
                      kept ? "font-bold text-ink" : "font-normal",
                    )}
                  >
                    {(number % labelEvery === 0 || number === chosen) && number}
                  </button>
                </th>
              ))}
              <th scope="col" colSpan={2} className="whitespace-nowrap pl-3 text-right font-medium">
                Best config
              </th>
            </tr>
          </thead>
          <tbody>
            {fields.map((field) => {
              const [first, last] = [0, best ?? 0].map((number) => columns[number].shares.get(field));
              return (
                <tr key={field}>
                  <th
                    scope="row"
                    className="sticky left-0 w-px whitespace-nowrap bg-surface pr-3 text-left font-normal"
                  >
                    {field}
                  </th>
                  {columns.map(({ number, shares }) => {
                    const share = shares.get(field);
                    return (
                      // biome-ignore lint/a11y/useKeyWithClickEvents: the column's heading is the keyboard's way in
                      <td
                        key={number}
                        onClick={() => onChoose(number)}
                        title={`${field}, iteration ${number}: ${formatPercent(share)}`}
                        className={clsx(
                          "cursor-pointer rounded-sm text-center text-[11px] hover:opacity-75",
                          fields.length > 6 ? "h-6" : "h-8",
                        )}
                        style={{ background: share === undefined ? undefined : shade(share) }}
                      >
                        <span className={clsx(!roomy && "sr-only")}>{formatPercent(share, 0).replace("%", "")}</span>
                      </td>
                    );
                  })}
                  <td className="pl-3 text-right font-medium">{formatPercent(last)}</td>
                  <td className="w-px pl-2 text-right text-muted">
                    {first !== undefined && last !== undefined && formatPoints(last - first)}
                  </td>
                </tr>
              );
            })}
          </tbody>
        </table>
      </div>
    </Card>
  );
}
