import { ArrowDown, ArrowUp, Plus, Trash2 } from "lucide-react";
import type { ReactNode } from "react";
import { Button } from "@/components/ui/button";

interface ItemListProps<Item> {
  items: Item[];
  /** "field", "column" or "class". */
  noun: string;
  create(): Item;
  onChange(items: Item[]): void;
  /** `actions` are the buttons that move and remove the item. */
  children(item: Item, change: (item: Item) => void, actions: ReactNode): ReactNode;
}

/** An ordered list of named things that can be added, moved and removed. */
export function ItemList<Item extends { id: string; name: string }>(props: ItemListProps<Item>) {
  const { items, noun, create, onChange, children } = props;
  const swap = (a: number, b: number) => onChange(items.with(a, items[b]).with(b, items[a]));
  return (
    <div className="flex flex-col items-start gap-2">
      <ul className="flex w-full flex-col gap-2">
        {items.map((item, index) => {
          const name = item.name || `this ${noun}`;
          const buttons = [
            { label: `Move ${name} up`, Icon: ArrowUp, disabled: index === 0, act: () => swap(index, index - 1) },
            {
              label: `Move ${name} down`,
              Icon: ArrowDown,
              disabled: index === items.length - 1,
              act: () => swap(index, index + 1),
            },
            { label: `Remove ${name}`, Icon: Trash2, disabled: false, act: () => onChange(items.toSpliced(index, 1)) },
          ];
          const actions = buttons.map(({ label, Icon, disabled, act }) => (
            <Button
              key={Icon.displayName}
              variant="ghost"
              size="sm"
              aria-label={label}
              disabled={disabled}
              onClick={act}
            >
              <Icon aria-hidden />
            </Button>
          ));
          return (
            <li key={item.id} className="flex flex-col gap-2">
              {children(item, (changed) => onChange(items.with(index, changed)), actions)}
            </li>
          );
        })}
      </ul>
      <Button size="sm" onClick={() => onChange([...items, create()])}>
        <Plus aria-hidden />
        Add a {noun}
      </Button>
    </div>
  );
}
