import { Fragment } from "react";

/** The box that follows the pointer over a chart. */
export function Tip({ title, rows }: { title: string; rows: [label: string, value: string][] }) {
  return (
    <div className="max-w-64 rounded-md border bg-surface px-3 py-2 text-xs shadow-overlay">
      <p className="mb-1 font-medium">{title}</p>
      <dl className="grid grid-cols-[auto_auto] justify-between gap-x-4">
        {rows.map(([label, value]) => (
          <Fragment key={label}>
            <dt className="text-muted">{label}</dt>
            <dd className="text-right">{value}</dd>
          </Fragment>
        ))}
      </dl>
    </div>
  );
}
