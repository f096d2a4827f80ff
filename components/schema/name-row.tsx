import type { ReactNode } from "react";
import { Input } from "@/components/ui/field";

interface NameRowProps<Item> {
  item: Item;
  noun: string;
  problem: string | undefined;
  /** Stands between the name and the description. */
  children?: ReactNode;
  actions: ReactNode;
  onChange(item: Item): void;
}

export function NameRow<Item extends { name: string; description?: string }>(props: NameRowProps<Item>) {
  const { item, noun, problem, children, actions, onChange } = props;
  return (
    <div className="flex items-start gap-2">
      <Input
        label={`Name of the ${noun}`}
        hideLabel
        placeholder="Name"
        className="w-52 shrink-0"
        autoFocus={item.name === ""}
        value={item.name}
        error={problem}
        onChange={(event) => onChange({ ...item, name: event.target.value })}
      />
      {children}
      <Input
        label={`Description of ${item.name || `the ${noun}`}`}
        hideLabel
        placeholder="What it is, and how to recognize it"
        className="flex-1"
        value={item.description ?? ""}
        onChange={(event) => onChange({ ...item, description: event.target.value || undefined })}
      />
      <div className="flex h-8 items-center">{actions}</div>
    </div>
  );
}
