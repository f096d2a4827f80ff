import clsx from "clsx";

interface ProgressProps {
  /** What is in progress, for screen readers. */
  label: string;
  /** Left out while the amount of work is not known. */
  value?: number;
  max?: number;
  className?: string;
}

export function Progress({ label, value, max = 1, className }: ProgressProps) {
  return (
    <div
      role="progressbar"
      aria-label={label}
      aria-valuenow={value}
      aria-valuemin={0}
      aria-valuemax={max}
      className={clsx("h-1.5 overflow-hidden rounded-full bg-line", className)}
    >
      <div
        className={clsx(
          "h-full rounded-full bg-accent transition-[width]",
          value === undefined && "motion-safe:animate-pulse",
        )}
        style={{ width: value === undefined ? "100%" : `${max > 0 ? (100 * value) / max : 0}%` }}
      />
    </div>
  );
}
