"use client";

import { Upload } from "lucide-react";
import { useRef, useState } from "react";
import { toast } from "sonner";
import { call } from "@/components/call";
import { Button, LinkButton } from "@/components/ui/button";
import { Card } from "@/components/ui/card";
import { Select } from "@/components/ui/field";
import { Notice } from "@/components/ui/notice";
import { PageHeader } from "@/components/ui/page-header";
import { useAction } from "@/components/use-action";
import { useLeaveWarning } from "@/components/use-leave-warning";
import { formatCount } from "@/lib/format";
import { adoptIds } from "@/lib/schema/adopt-ids";
import { schemaProblems } from "@/lib/schema/check-schema";
import { fromJsonSchema } from "@/lib/schema/from-json-schema";
import type { Schema } from "@/lib/schema/schema";
import { toJsonSchema } from "@/lib/schema/to-json-schema";
import { parseJsonObject } from "@/lib/values/parse-json";
import { CompareSelect } from "./compare-select";
import { newId } from "./field-kinds";
import { FieldList } from "./field-list";
import { ItemList } from "./item-list";
import { NameRow } from "./name-row";

const TASKS: Record<Schema["task"], string> = {
  extraction: "Read fields from each document",
  classification: "Sort documents into classes",
  splitting: "Cut files into sections, and sort those",
  packet: "Cut, sort, and read each class's own fields",
};

/** What the new task does not use is kept, in case of a change of mind, unless it is unfinished and would block saving unseen. */
function withTask(schema: Schema, task: Schema["task"]): Schema {
  const named = <Item extends { name: string }>(items: Item[]) => items.filter(({ name }) => name.trim());
  const classes = named(schema.classes).map((each) => ({ ...each, fields: named(each.fields) }));
  return { ...schema, task, classes, fields: named(schema.fields) };
}

const downloadOf = (schema: Schema) =>
  `data:application/json;charset=utf-8,${encodeURIComponent(JSON.stringify(toJsonSchema(schema), null, 2))}`;

export function SchemaEditor(props: { projectId: string; schema: Schema; canEdit: boolean }) {
  const { projectId, canEdit } = props;
  const [saved, setSaved] = useState(props.schema);
  const [schema, setSchema] = useState(saved);
  /** Rises when the schema is replaced whole, so that inputs that hold their own text start afresh. */
  const [edition, setEdition] = useState(0);
  const [hasTried, setTried] = useState(false);
  const picker = useRef<HTMLInputElement>(null);
  const { busy, act } = useAction();
  const isChanged = schema !== saved;
  useLeaveWarning(isChanged);

  const problems = hasTried ? schemaProblems(schema) : new Map<string, string>();
  const replace = (next: Schema) => {
    setSchema(next);
    setEdition(edition + 1);
  };

  async function save() {
    const { reopened } = await call("saveSchema", { projectId, before: saved, schema });
    setSaved(schema);
    setTried(false);
    if (reopened === 0) toast.success("Fields saved.");
    else
      toast.warning(`Fields saved. ${formatCount(reopened, "label")} no longer fit, and wait to be confirmed again.`);
  }

  async function load(file: File) {
    const json = parseJsonObject(new Uint8Array(await file.arrayBuffer()), file.name);
    replace(adoptIds(fromJsonSchema(json), saved));
  }

  return (
    <form
      onSubmit={(event) => {
        event.preventDefault();
        setTried(true);
        if (schemaProblems(schema).size === 0) act(save);
      }}
    >
      <PageHeader
        title="Fields"
        description="What to read from each document. A renamed field keeps its labels."
        actions={
          <>
            <LinkButton href={downloadOf(schema)} download="schema.json">
              Download JSON Schema
            </LinkButton>
            {canEdit && (
              <>
                <input
                  ref={picker}
                  type="file"
                  accept=".json"
                  hidden
                  aria-label="JSON Schema file"
                  onChange={({ target }) => {
                    const file = target.files?.[0];
                    if (file) act(() => load(file));
                    target.value = "";
                  }}
                />
                <Button onClick={() => picker.current?.click()}>
                  <Upload aria-hidden />
                  Load JSON Schema
                </Button>
                <Button disabled={!isChanged} onClick={() => replace(saved)}>
                  Discard changes
                </Button>
                <Button type="submit" variant="primary" busy={busy} disabled={!isChanged}>
                  Save
                </Button>
              </>
            )}
          </>
        }
      />
      {!canEdit && <Notice className="mb-4">An analyst or an admin of this project can change its fields.</Notice>}
      <fieldset key={edition} disabled={!canEdit} className="flex min-w-0 flex-col gap-4">
        <Card>
          <div className="grid gap-4 md:grid-cols-2">
            <Select
              label="The job"
              value={schema.task}
              onChange={(event) => setSchema(withTask(schema, event.target.value as Schema["task"]))}
            >
              {Object.entries(TASKS).map(([task, label]) => (
                <option key={task} value={task}>
                  {label}
                </option>
              ))}
            </Select>
            <CompareSelect
              label="Values are compared with their labels"
              value={schema.compare}
              onChange={(compare) => setSchema({ ...schema, compare })}
            />
          </div>
        </Card>
        {schema.task === "extraction" ? (
          <Card title="Fields" description="Name each as the documents do: names give the first drafts.">
            <FieldList
              fields={schema.fields}
              problems={problems}
              onChange={(fields) => setSchema({ ...schema, fields })}
            />
          </Card>
        ) : (
          <Card title="Classes" description="The kinds of document. “None of these” is always there too.">
            <ItemList
              items={schema.classes}
              noun="class"
              create={() => ({ id: newId(), name: "", fields: [] })}
              onChange={(classes) => setSchema({ ...schema, classes })}
            >
              {(each, change, actions) => (
                <>
                  <NameRow
                    item={each}
                    noun="class"
                    problem={problems.get(each.id)}
                    actions={actions}
                    onChange={change}
                  />
                  {schema.task === "packet" && (
                    <div className="mb-2 ml-3 border-l pl-4">
                      <FieldList
                        fields={each.fields}
                        problems={problems}
                        onChange={(fields) => change({ ...each, fields })}
                      />
                    </div>
                  )}
                </>
              )}
            </ItemList>
          </Card>
        )}
      </fieldset>
    </form>
  );
}
