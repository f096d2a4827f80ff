"use client";

import { toast } from "sonner";
import { call, type ResultOf } from "@/components/call";
import { Button } from "@/components/ui/button";
import { Card } from "@/components/ui/card";
import { Checkbox } from "@/components/ui/field";
import { submitTo } from "@/components/ui/form";
import { Notice } from "@/components/ui/notice";
import { useAction } from "@/components/use-action";
import type { Fields } from "./lookup-form";

type Props = { projectId: string; fields: Fields; canEdit: boolean } & ResultOf<"listLookups">["duplicates"];

export function DuplicatesCard({ projectId, fields, canEdit, duplicateFields, holdsDuplicates }: Props) {
  const { busy, act } = useAction();
  const save = submitTo(({ all, isTicked }) =>
    act(async () => {
      await call("setDuplicates", { projectId, duplicateFields: all("field"), holdsDuplicates: isTicked("holds") });
      toast.success("Saved. It applies to new documents.");
    }),
  );
  const unread = duplicateFields.flatMap((place) => {
    const field = fields.find((each) => each.place === place);
    return field?.isRead ? [] : (field?.title ?? "a field that was removed");
  });
  return (
    <Card
      title="Duplicates"
      description="A result names an earlier document that is the same file, or has the same words or values."
    >
      <form onSubmit={save}>
        <fieldset disabled={!canEdit} className="flex flex-col gap-4">
          {unread.length > 0 && (
            <Notice tone="doubt">
              Values are not compared now, because the live config does not read {[...new Set(unread)].join(" or ")}.
              Check that the ticked fields tell two documents apart, and save.
            </Notice>
          )}
          <Checkbox name="holds" label="Send likely duplicates to review" defaultChecked={holdsDuplicates} />
          {fields.length > 0 && (
            <fieldset>
              <legend className="font-medium text-[13px]">Fields that identify a document</legend>
              <p className="mb-2 text-muted text-xs">
                Such as the vendor and the invoice number. With none ticked, every value has to be the same.
              </p>
              <div className="grid max-h-64 grid-cols-2 gap-1.5 overflow-y-auto">
                {fields.map(({ place, title }) => (
                  <Checkbox
                    key={place}
                    name="field"
                    value={place}
                    label={title}
                    defaultChecked={duplicateFields.includes(place)}
                  />
                ))}
              </div>
            </fieldset>
          )}
          {canEdit && (
            <Button type="submit" busy={busy} className="self-end">
              Save
            </Button>
          )}
        </fieldset>
      </form>
    </Card>
  );
}
