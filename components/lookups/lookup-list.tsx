"use client";

import { Trash2, Upload } from "lucide-react";
import { useState } from "react";
import { useDropzone } from "react-dropzone";
import { toast } from "sonner";
import { call, type ResultOf } from "@/components/call";
import { Button } from "@/components/ui/button";
import { Card } from "@/components/ui/card";
import { Dialog } from "@/components/ui/dialog";
import { Time } from "@/components/ui/time";
import { useAction } from "@/components/use-action";
import { formatCount } from "@/lib/format";
import { type Fields, LookupForm, tableFile } from "./lookup-form";

type Lookup = ResultOf<"listLookups">["lookups"][number];
type Shared = { projectId: string; fields: Fields; canEdit: boolean };

function sayRead({ rows, skipped }: ResultOf<"addLookup">): void {
  const left = skipped > 0 ? ` Left out: ${formatCount(skipped, "row")} with no id or nothing to match.` : "";
  toast.success(`Read ${formatCount(rows, "row")}.${left}`);
}

function LookupRow({ projectId, fields, canEdit, lookup }: Shared & { lookup: Lookup }) {
  const { name, place, textColumn, idColumn, fileName, count, updatedAt } = lookup;
  const { busy, act } = useAction();
  const { getInputProps, open } = useDropzone({
    multiple: false,
    onDropAccepted: ([file]) =>
      act(async () => sayRead(await call("replaceLookupTable", { projectId, name, ...(await tableFile(file)) }))),
  });
  const field = fields.find((each) => each.place === place);

  function remove() {
    if (confirm(`Remove the look-up ${name}? Results keep their ids, and documents stop waiting for a match.`))
      act(() => call("removeLookup", { projectId, name }));
  }

  return (
    <li className="flex items-center gap-2 px-4 py-3">
      <div className="min-w-0 flex-1">
        <p className="font-medium">{name}</p>
        <p className="text-[13px]">
          {field?.title ?? "A field that was removed"} is matched to “{textColumn}” and gives “{idColumn}”.
        </p>
        {!field?.isRead && (
          <p className="text-wrong text-xs">The live config does not read this field, so nothing is looked up.</p>
        )}
        <p className="truncate text-muted text-xs">
          {fileName} · {formatCount(count, "row")} · <Time value={updatedAt} />
        </p>
      </div>
      {canEdit && (
        <>
          <input {...getInputProps({ "aria-label": `New table for ${name}` })} />
          <Button size="sm" busy={busy} onClick={open}>
            <Upload aria-hidden />
            Replace the table
          </Button>
          <Button size="sm" variant="ghost" aria-label={`Remove ${name}`} onClick={remove}>
            <Trash2 aria-hidden />
          </Button>
        </>
      )}
    </li>
  );
}

export function LookupList({ lookups, ...shared }: Shared & { lookups: Lookup[] }) {
  const [isAdding, setIsAdding] = useState(false);
  const adder = shared.canEdit && shared.fields.length > 0 && (
    <Dialog
      title="Add a look-up"
      open={isAdding}
      onOpenChange={setIsAdding}
      trigger={<Button size="sm">Add a look-up</Button>}
    >
      <LookupForm
        {...shared}
        onAdded={(read) => {
          sayRead(read);
          setIsAdding(false);
        }}
      />
    </Dialog>
  );
  return (
    <Card flush title="Tables" actions={adder}>
      {lookups.length === 0 ? (
        <p className="p-4 text-muted">
          Add a table, such as your vendors or open orders. A field is matched to it, and the result gives the row's id.
          A document with no match, or with two, goes to review.
        </p>
      ) : (
        <ul className="divide-y">
          {lookups.map((lookup) => (
            <LookupRow key={lookup.id} {...shared} lookup={lookup} />
          ))}
        </ul>
      )}
    </Card>
  );
}
