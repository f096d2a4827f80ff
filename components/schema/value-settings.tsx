import { uniq } from "es-toolkit";
import { Input, Select, Textarea } from "@/components/ui/field";
import type { ValueField } from "@/lib/schema/schema";
import type { Storage } from "@/lib/values/kinds/kind";
import { KINDS, valueKindSchema } from "@/lib/values/kinds/kinds";
import { CompareSelect } from "./compare-select";
import { withKind } from "./field-kinds";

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

const ITEM_KINDS = valueKindSchema.options.filter((kind) => KINDS[kind].inLists);

const nameOf = ({ type, format }: Storage) => type ?? format ?? "";

/** How one value is written and scored. */
export function ValueSettings({ field, isItem, onChange }: Props & { isItem: boolean }) {
  if (field.kind === "question")
    return <p className="text-muted">A question is given with each document, and is not scored.</p>;
  const { storages, compared, converts } = KINDS[field.kind];
  return (
    <div className="grid gap-3 rounded-md bg-canvas p-3 sm:grid-cols-2 lg:grid-cols-[1.4fr_1.5fr_1fr]">
      {isItem && field.kind !== "choice" && (
        <Select
          label="Each value is"
          value={field.kind}
          onChange={(event) => onChange(withKind(field, event.target.value as ValueField["kind"]) as ValueField)}
        >
          {ITEM_KINDS.map((kind) => (
            <option key={kind} value={kind}>
              {KINDS[kind].label}
            </option>
          ))}
        </Select>
      )}
      {storages.length > 0 && (
        <Select
          label="Written"
          value={converts(field) ? nameOf(field) : ""}
          onChange={({ target }) => {
            const { type, format } = storages[target.selectedIndex];
            onChange({ ...field, type, format });
          }}
        >
          {storages.map((storage) => (
            <option key={storage.label} value={nameOf(storage)}>
              {storage.label}
            </option>
          ))}
        </Select>
      )}
      <CompareSelect
        label="Compared"
        unset={compared?.label ?? "As the project compares"}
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
