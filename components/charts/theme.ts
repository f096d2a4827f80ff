import { formatPercent } from "@/lib/format";

/** What every chart shares, so that a colour means the same on each. */
export const COLOURS = {
  test: "var(--color-accent)",
  eval: "var(--color-muted)",
  baseline: "var(--color-doubt)",
  grid: "var(--color-line)",
  ground: "var(--color-surface)",
};

export const AXIS = {
  tickLine: false,
  axisLine: false,
  tick: { fill: "var(--color-muted)", fontSize: 11 },
};

/** The props of an axis of accuracies that encloses these. */
export function percentAxis(shares: number[]) {
  const ticks = percentTicks(shares);
  return {
    ...AXIS,
    width: 48,
    ticks,
    domain: [ticks[0], ticks[ticks.length - 1]],
    tickFormatter: (share: number) => formatPercent(share, 0),
  };
}

/** Round ticks that enclose the shares, never past 0 or 1. */
export function percentTicks(shares: number[]): number[] {
  const [low, high] = shares.length > 0 ? [Math.min(...shares) * 100, Math.max(...shares) * 100] : [0, 100];
  const step = [1, 2, 5, 10].find((size) => (high - low) / size <= 5) ?? 20;
  const first = Math.max(0, Math.ceil(low / step) - 1);
  const last = Math.min(100 / step, Math.floor(high / step) + 1);
  return Array.from({ length: last - first + 1 }, (_, index) => ((first + index) * step) / 100);
}
