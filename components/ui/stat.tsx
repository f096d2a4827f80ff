import clsx from "clsx";
import type { ReactNode } from "react";

interface StatProps {
  label: string;
  value: ReactNode;
  /** What qualifies the figure: its interval, its method, its change. */
  detail?: ReactNode;
  /** Marks the one figure of a row that matters most. */
  headline?: boolean;
}

export function Stat({ label, value, detail, headline }: StatProps) {
  return (
    <dl className="min-w-0 rounded-lg border bg-surface px-4 py-3 shadow-card">
      <dt className="font-medium text-muted text-xs">{label}</dt>
      <dd className={clsx("mt-1 font-semibold text-2xl tracking-tight", headline && "text-accent")}>{value}</dd>
      {detail && <dd className="mt-0.5 text-muted text-xs">{detail}</dd>}
    </dl>
  );
}
