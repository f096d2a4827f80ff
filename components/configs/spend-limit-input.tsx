import type { ComponentProps } from "react";
import { Input } from "@/components/ui/field";
import { DEFAULT_SPEND_LIMIT } from "@/lib/providers/budget";

/** The most that measuring a config may spend, as the input `spendLimit`. */
export function SpendLimitInput(props: Partial<ComponentProps<typeof Input>>) {
  return (
    <Input
      label="Spend at most ($)"
      name="spendLimit"
      type="number"
      required
      min={0.01}
      step="any"
      defaultValue={DEFAULT_SPEND_LIMIT}
      {...props}
    />
  );
}
