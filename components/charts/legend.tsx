export type LegendEntry = { label: string; colour: string; mark: "line" | "dotted" | "dot" | "ring" };

export function Legend({ entries }: { entries: LegendEntry[] }) {
  return (
    <ul className="flex flex-wrap gap-x-4 gap-y-1 text-muted text-xs">
      {entries.map(({ label, colour, mark }) => (
        <li key={label} className="flex items-center gap-1.5">
          <svg aria-hidden="true" width={mark === "line" || mark === "dotted" ? 16 : 8} height={8} stroke={colour}>
            {mark === "line" || mark === "dotted" ? (
              <path d="M0 4h16" strokeWidth={2} strokeDasharray={mark === "dotted" ? "2 3" : undefined} />
            ) : (
              <circle cx={4} cy={4} r={3} fill={mark === "dot" ? colour : "none"} />
            )}
          </svg>
          {label}
        </li>
      ))}
    </ul>
  );
}
