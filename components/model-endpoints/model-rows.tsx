import { X } from "lucide-react";
import type { ComponentProps } from "react";
import { Button } from "@/components/ui/button";
import { Input } from "@/components/ui/field";
import type { OfferedModel } from "@/lib/providers/endpoint";

type NumberProps = Omit<ComponentProps<typeof Input>, "value" | "onChange"> & {
  value: number | undefined;
  onChange(value: number | undefined): void;
};

/** Empty is undefined. */
export function NumberInput({ value, onChange, ...props }: NumberProps) {
  return (
    <Input
      type="number"
      min={0}
      value={value ?? ""}
      onChange={({ target }) => onChange(target.value === "" ? undefined : target.valueAsNumber)}
      {...props}
    />
  );
}

const COLUMNS = [
  ["inputPrice", "$ a million in"],
  ["outputPrice", "$ a million out"],
  ["contextTokens", "Context tokens"],
] as const;

export function ModelRows({ models, onChange }: { models: OfferedModel[]; onChange(models: OfferedModel[]): void }) {
  return models.map((model, index) => {
    const set = (change: Partial<OfferedModel>) => onChange(models.with(index, { ...model, ...change }));
    return (
      <div key={index} className="grid grid-cols-[2fr_1fr_1fr_1fr_auto] items-end gap-2">
        <Input
          label="Model"
          hideLabel={index > 0}
          list="listed-models"
          value={model.name}
          onChange={({ target }) => set({ name: target.value })}
        />
        {COLUMNS.map(([name, label]) => (
          <NumberInput
            key={name}
            label={label}
            hideLabel={index > 0}
            step={name === "contextTokens" ? 1 : "any"}
            placeholder="Look up"
            value={model[name]}
            onChange={(value) => set({ [name]: value })}
          />
        ))}
        <Button
          variant="ghost"
          aria-label={`Remove ${model.name || "this row"}`}
          onClick={() => onChange(models.toSpliced(index, 1))}
        >
          <X aria-hidden />
        </Button>
      </div>
    );
  });
}
