import { formatInterval, formatPercent } from "@/lib/format";

const percent = (share: number) => `${share * 100}%`;

/** An accuracy as a figure and a bar, with its interval as a whisker. */
export function ShareBar({ share, interval }: { share: number; interval?: [number, number] }) {
  return (
    <span className="flex items-center gap-2.5" title={interval && `95% interval ${formatInterval(interval)}`}>
      <span className="w-12 shrink-0 text-right">{formatPercent(share)}</span>
      <span aria-hidden className="relative h-2 min-w-6 flex-1 rounded-sm bg-subtle max-md:hidden">
        <span className="absolute inset-y-0 rounded-sm bg-accent/45" style={{ width: percent(share) }} />
        {interval && (
          <span
            className="absolute top-[3px] h-0.5 bg-ink/70"
            style={{ left: percent(interval[0]), width: percent(interval[1] - interval[0]) }}
          />
        )}
      </span>
    </span>
  );
}
