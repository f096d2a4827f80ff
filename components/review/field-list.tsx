"use client";

import { headingOf } from "@/lib/labels/describe";
import type { Slot } from "@/lib/labels/places";
import { edited } from "@/lib/review/edits";
import { FieldFrame } from "./field-frame";
import { isEnter } from "./keys";
import { useReview } from "./review-state";
import { TableField } from "./table-field";
import { ValueInput } from "./value-input";

export function FieldList({ slots }: { slots: Slot[] }) {
  const { shown, edit, confirm } = useReview();
  return slots.map(({ place, names, field }) => {
    const title = headingOf(names);
    return (
      <FieldFrame key={place} place={place} title={title} description={field.description}>
        {field.kind === "list" ? (
          <TableField table={{ place, field }} title={title} />
        ) : (
          <ValueInput
            place={place}
            field={field}
            label={title}
            onValue={(value) => edit({ [place]: edited(shown[place], { value }) }, place)}
            onKeyDown={(event) => isEnter(event) && confirm(place)}
          />
        )}
      </FieldFrame>
    );
  });
}
