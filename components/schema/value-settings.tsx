import { uniq } from "es-toolkit";
import { Input, Select, Textarea } from "@/components/ui/field";
import type { ValueField } from "@/lib/schema/schema";
import { CompareSelect } from "./compare-select";
import { KINDS, withKind } from "./field-kinds";

type Props = { field: ValueField; onChange(field: ValueField): void };

export function ChoicesInput({ field, onChange }: Props) {
  const read = (text: string) => uniq(text.split("\n").map((line) => line.trim())).filter(Boolean);
  return (
    <Textarea
      label="Choices, one a line"
      className="max-w-md"
      defaultValue={field.choices?.join("\n")}
      onChange={(event) => onChange({ ...field, choices: read(event.target.value) })}
    />
  );
}

const ITEM_KINDS = ["text", "date", "number", "amount", "boolean"] as const;

/** How one value is written and scored. */
export function ValueSettings({ field, isItem, onChange }: Props & { isItem: boolean }) {
  if (field.kind === "question")
    return <p className="text-muted">A question is given with each document, and is not scored.</p>;
  const isFigure = field.kind === "number" || field.kind === "amount";
  return (
    <div className="grid gap-3 rounded-md bg-canvas p-3 sm:grid-cols-2 lg:grid-cols-[1fr_1.6fr_1fr]">
      {isItem && field.kind !== "choice" && (
        <Select
          label="Each value is"
          value={field.kind}
          onChange={(event) => onChange(withKind(field, event.target.value as ValueField["kind"]) as ValueField)}
        >
          {ITEM_KINDS.map((kind) => (
            <option key={kind} value={kind}>
              {KINDS[kind]}
            </option>
          ))}
        </Select>
      )}
      {field.kind === "date" && (
        <Select
          label="Written"
          value={field.format === "date" ? "date" : ""}
          onChange={(event) => onChange({ ...field, format: event.target.value || undefined })}
        >
          <option value="date">As 2024-03-29</option>
          <option value="">As on the page</option>
        </Select>
      )}
      {isFigure && (
        <Select
          label="Written"
          value={field.type ?? ""}
          onChange={(event) => onChange({ ...field, type: (event.target.value || undefined) as ValueField["type"] })}
        >
          <option value="number">As a number: 1234.5</option>
          <option value="integer">As a whole number</option>
          <option value="">As on the page</option>
        </Select>
      )}
      <CompareSelect
        label="Compared"
        unset={field.kind === "transcript" ? "As transcripts are: by edit distance" : "As the project compares"}
        value={field.compare}
        onChange={(compare) => onChange({ ...field, compare })}
      />
      <Input
        label="Weight"
        type="number"
        min={0}
        step="any"
        placeholder="1"
        hint="Its share of the score. 0 leaves it out."
        defaultValue={field.weight}
        onChange={({ target }) =>
          onChange({ ...field, weight: target.value === "" ? undefined : Number(target.value) })
        }
      />
    </div>
  );
}
