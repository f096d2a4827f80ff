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
import { mayDiscard, useUnsavedWarning } from "@/components/use-unsaved-warning";
import { adoptIds } from "@/lib/schema/adopt-ids";
import { schemaProblems } from "@/lib/schema/check-schema";
import { fromJsonSchema } from "@/lib/schema/from-json-schema";
import type { Schema } from "@/lib/schema/schema";
import { hasClassFields, hasOwnFields } from "@/lib/schema/tasks";
import { toJsonSchema } from "@/lib/schema/to-json-schema";
import { parseJsonObject } from "@/lib/values/parse-json";
import { ChangeHistory, type SchemaChanges } from "./change-history";
import { ChangePreview, type Preview } from "./change-preview";
import { CompareSelect } from "./compare-select";
import { newId } from "./field-kinds";
import { FieldList } from "./field-list";
import { ItemList } from "./item-list";
import { JOBS, type Job, jobOf, withJob } from "./jobs";
import { NameRow } from "./name-row";

const HINTS: Partial<Record<Job, string>> = {
  answering:
    "The fields beside a question hold its answer. For several questions a document, make a table with a question column.",
  transcribing: "A transcript is the whole text as Markdown. It is drafted from the page, and scored by edit distance.",
};

const downloadOf = (schema: Schema) =>
  `data:application/json;charset=utf-8,${encodeURIComponent(JSON.stringify(toJsonSchema(schema), null, 2))}`;

export function SchemaEditor(props: { projectId: string; schema: Schema; history: SchemaChanges; canEdit: boolean }) {
  const { projectId, canEdit } = props;
  const [saved, setSaved] = useState(props.schema);
  const [schema, setSchema] = useState(saved);
  /** Rises when the schema is replaced whole, so that inputs that hold their own text start afresh. */
  const [edition, setEdition] = useState(0);
  const [hasTried, setTried] = useState(false);
  const [preview, setPreview] = useState<Preview>();
  const picker = useRef<HTMLInputElement>(null);
  const { busy, act } = useAction();
  const isChanged = schema !== saved;
  useUnsavedWarning(isChanged);

  const problems = hasTried ? schemaProblems(schema) : new Map<string, string>();
  const replace = (next: Schema) => {
    setSchema(next);
    setEdition(edition + 1);
  };

  async function save({ before, schema: next, othersChanges }: Preview) {
    const { reopened } = await call("saveSchema", { projectId, before, schema: next }).finally(() =>
      setPreview(undefined),
    );
    setSaved(next);
    if (othersChanges.length > 0) replace(next);
    // Whatever was typed while this was on its way stays, as a change.
    else setSchema((now) => (now === schema ? next : now));
    setTried(false);
    if (reopened === 0) toast.success("Fields saved.");
    else toast.warning(`Fields saved. Labels to confirm again: ${reopened}.`);
  }

  /** A change that touches no label and no one else's work is saved without a question. */
  async function propose(edited: Schema, { alwaysAsk = false } = {}) {
    const next = await call("previewSchema", { projectId, before: saved, schema: edited });
    if (schemaProblems(next.schema).size > 0) {
      setSaved(next.before);
      replace(next.schema);
      toast.warning("Someone else changed the fields too. Their changes are now beside yours: mend what is marked.");
    } else if (alwaysAsk || next.effects.length + next.othersChanges.length > 0) setPreview(next);
    else await save(next);
  }

  function goBack(earlier: Schema) {
    if (isChanged && !mayDiscard()) return;
    replace(earlier);
    act(() => propose(earlier, { alwaysAsk: true }));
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
        if (schemaProblems(schema).size === 0) act(() => propose(schema));
      }}
    >
      <PageHeader
        title="Fields"
        description="What to read from each document. A renamed field keeps its labels, and every change can be undone."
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
      {canEdit && saved.fields.length + saved.classes.length === 0 && (
        <Notice tone="accent" className="mb-4 flex flex-wrap items-center justify-between gap-2">
          DocTune can propose fields from your documents, and has templates.
          <LinkButton size="sm" variant="primary" href={`/projects/${projectId}/fields/start`}>
            Propose fields
          </LinkButton>
        </Notice>
      )}
      <fieldset key={edition} disabled={!canEdit} className="flex min-w-0 flex-col gap-4">
        <Card>
          <div className="grid gap-4 md:grid-cols-2">
            <Select
              label="The job"
              value={jobOf(schema)}
              onChange={(event) => setSchema(withJob(schema, event.target.value as Job))}
            >
              {Object.entries(JOBS).map(([task, label]) => (
                <option key={task} value={task}>
                  {label}
                </option>
              ))}
            </Select>
            {(jobOf(schema) !== "transcribing" || schema.fields.length > 1) && (
              <CompareSelect
                label="Values are compared with their labels"
                value={schema.compare}
                onChange={(compare) => setSchema({ ...schema, compare })}
              />
            )}
          </div>
        </Card>
        {hasOwnFields(schema) ? (
          <Card
            title="Fields"
            description={HINTS[jobOf(schema)] ?? "Name each as the documents do: names give the first drafts."}
          >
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
                  {hasClassFields(schema) && (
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
      <ChangeHistory history={props.history} onGoBack={canEdit ? goBack : undefined} />
      {preview && (
        <ChangePreview
          preview={preview}
          busy={busy}
          onSave={() => act(() => save(preview))}
          onCancel={() => setPreview(undefined)}
        />
      )}
    </form>
  );
}
