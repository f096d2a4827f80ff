"use client";

import clsx from "clsx";
import { titleOf } from "@/lib/labels/describe";
import { CLASS_PLACE } from "@/lib/labels/places";
import { edited } from "@/lib/review/edits";
import type { Schema } from "@/lib/schema/schema";
import { FieldFrame } from "./field-frame";
import { Key } from "./key-help";
import { useKeys } from "./keys";
import { useReview } from "./review-state";

/** C is left free for cutting. */
const KEYS = "123456789abdefghijklmnopqrstuvwxyz";

/** The classes with the key that chooses each, and last the choice of none. */
export const classChoices = ({ classes }: Schema) => [
  ...classes.map(({ id, name, description }, index) => ({ id, name: titleOf(name), description, key: KEYS[index] })),
  { id: null, name: "None of these", description: undefined, key: "0" },
];

export function ClassPicker({ onChosen }: { onChosen?(): void }) {
  const { schema, shown, settle, setActive, readOnly } = useReview();
  const entry = shown[CLASS_PLACE];
  const choices = classChoices(schema);
  const current = entry && choices.find(({ id }) => id === entry.value);

  function choose(value: string | null) {
    if (readOnly) return;
    const chosen = entry?.value === value ? entry : edited(entry, { value });
    settle(CLASS_PLACE, { [CLASS_PLACE]: { ...chosen, state: "confirmed" } });
    onChosen?.();
  }
  useKeys(Object.fromEntries(choices.map(({ id, key }) => [key, () => choose(id)])));

  return (
    <FieldFrame place={CLASS_PLACE} title="What kind of document is this?">
      <div className="mt-2 flex flex-col gap-1.5">
        {choices.map((choice) => (
          <button
            key={choice.id}
            type="button"
            aria-pressed={choice === current}
            data-place={choice === current ? CLASS_PLACE : undefined}
            onFocus={() => setActive(CLASS_PLACE)}
            onClick={() => choose(choice.id)}
            className={clsx(
              "flex items-center gap-3 rounded-md border px-3 py-2 text-left",
              choice !== current && "hover:bg-subtle",
              choice === current &&
                (entry.state === "confirmed" ? "border-good bg-good-soft" : "border-accent bg-accent-soft"),
            )}
          >
            {choice.key && <Key>{choice.key.toUpperCase()}</Key>}
            <span>
              <span className="font-medium">{choice.name}</span>
              {choice.description && <span className="block text-muted text-xs">{choice.description}</span>}
            </span>
          </button>
        ))}
      </div>
    </FieldFrame>
  );
}
