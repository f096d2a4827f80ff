import { Input, Select } from "@/components/ui/field";
import type { Comparator } from "@/lib/values/comparator";

const COMPARISONS: Record<Comparator["method"], { name: string; hint: string }> = {
  exact: { name: "Exactly", hint: "Character for character." },
  value: { name: "By value", hint: "Dates and amounts by what they mean; other text without case and punctuation." },
  tolerant: { name: "Tolerantly", hint: "Letters and digits only, whatever their case." },
  fuzzy: { name: "Roughly", hint: "Tolerantly, and a few letters may differ." },
  graded: { name: "By edit distance", hint: "Partial credit: the share of the characters that are right." },
};

const USUAL_THRESHOLD = 0.85;

interface CompareSelectProps {
  label: string;
  value: Comparator | undefined;
  /** What no choice means. Without it, no choice means exact. */
  unset?: string;
  onChange(value: Comparator | undefined): void;
}

export function CompareSelect({ label, value, unset, onChange }: CompareSelectProps) {
  const method = value?.method ?? (unset ? "" : "exact");
  const choose = (chosen: Comparator["method"] | "") => {
    if (chosen === "fuzzy") onChange({ method: chosen, threshold: USUAL_THRESHOLD });
    else onChange(chosen ? { method: chosen } : undefined);
  };
  return (
    <div className="flex items-start gap-2">
      <Select
        label={label}
        className="flex-1"
        value={method}
        hint={method && COMPARISONS[method].hint}
        onChange={(event) => choose(event.target.value as typeof method)}
      >
        {unset && <option value="">{unset}</option>}
        {Object.entries(COMPARISONS).map(([key, { name }]) => (
          <option key={key} value={key}>
            {name}
          </option>
        ))}
      </Select>
      {value?.method === "fuzzy" && (
        <Input
          label="% alike"
          type="number"
          className="w-20"
          min={0}
          max={100}
          required
          defaultValue={Math.round(value.threshold * 100)}
          onChange={(event) => onChange({ method: "fuzzy", threshold: Number(event.target.value) / 100 })}
        />
      )}
    </div>
  );
}
