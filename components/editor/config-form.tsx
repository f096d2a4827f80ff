"use client";

import { type ReactNode, use } from "react";
import { NoModel } from "@/components/model-endpoints/no-model";
import { Table, Td, Th } from "@/components/ui/table";
import { useCall } from "@/components/use-call";
import { METHODS } from "@/lib/config/methods";
import type { Schema } from "@/lib/schema/schema";
import { childPath, itemPath, targetsOf } from "@/lib/schema/targets";
import { hasClasses, hasSections, readsFields, type StageName } from "@/lib/schema/tasks";
import { isJsonObject, valueAt } from "@/lib/values/json";
import { Draft, Setting } from "./setting";

function Section({ title, children }: { title: string; children: ReactNode }) {
  return (
    <section aria-label={title} className="grid grid-cols-2 gap-x-4 gap-y-3 p-4">
      <h3 className="col-span-2 font-semibold text-[13px]">{title}</h3>
      {children}
    </section>
  );
}

/** A stage's method, and its model's settings once anything in the stage asks a model. */
function Method({ projectId, stage }: { projectId: string; stage: StageName }) {
  const { values } = use(Draft);
  const { data } = useCall("listModels", { projectId });
  const fields = valueAt(values, [stage, "fields"]);
  const methods = [valueAt(values, [stage]), ...(isJsonObject(fields) ? Object.values(fields) : [])].map((each) =>
    valueAt(each, ["method"]),
  );
  const needsModel = Object.entries(METHODS[stage]).some(
    ([name, { asksModel }]) => asksModel && methods.includes(name),
  );
  const at = (name: string) => [stage, "model", name];
  return (
    <>
      <Setting path={[stage, "method"]} label="Method" className="col-span-2" />
      {needsModel && data?.models.length === 0 && (
        <div className="col-span-2">
          <NoModel {...data} />
        </div>
      )}
      {needsModel && (
        <>
          <Setting path={at("name")} label="Model" choices={data?.models.map(({ name }) => name) ?? []} />
          <Setting path={at("input")} label="Shown to it" />
          <Setting path={at("system")} label="System prompt" rows={2} className="col-span-2" />
          <Setting path={at("prompt")} label="Prompt" rows={6} className="col-span-2" />
          <Setting path={at("temperature")} label="Temperature" />
          <Setting path={at("maxTokens")} label="Longest answer, in tokens" />
        </>
      )}
    </>
  );
}

type Row = { name: string; at: string[]; description?: string; isColumn?: boolean };

/** One row of settings for each field or class. */
function Rows({ heading, rows }: { heading: "Field" | "Class"; rows: Row[] }) {
  return (
    <div className="-mx-4 col-span-2">
      <Table className="[&_:is(td,th):not(:first-child)]:pl-0!">
        <thead>
          <tr>
            <Th>{heading}</Th>
            <Th>Description</Th>
            <Th className="w-1/5 xl:w-1/4" title="A regular expression. Where it matches, the method is bypassed.">
              Pattern
            </Th>
            {heading === "Field" && <Th className="w-32 xl:w-52">Method</Th>}
          </tr>
        </thead>
        <tbody className="[&_td]:py-1.5">
          {rows.map(({ name, at, description, isColumn }) => (
            <tr key={name}>
              <Td className={isColumn ? "pl-7! text-muted" : undefined}>
                {isColumn ? name.slice(name.indexOf("[].") + 3) : name}
              </Td>
              <Td>
                <Setting bare path={[...at, "description"]} label={`Description of ${name}`} otherwise={description} />
              </Td>
              <Td>
                {!isColumn && (
                  <Setting bare path={[...at, "pattern"]} label={`Pattern for ${name}`} className="font-mono" />
                )}
              </Td>
              {heading === "Field" && (
                <Td>
                  {!isColumn && (
                    <Setting bare path={[...at, "method"]} label={`Method for ${name}`} otherwise="As above" />
                  )}
                </Td>
              )}
            </tr>
          ))}
        </tbody>
      </Table>
    </div>
  );
}

function fieldRows(schema: Schema): Row[] {
  const rowOf = (name: string, description?: string): Row => ({ name, description, at: ["extract", "fields", name] });
  return targetsOf(schema).flatMap(({ path, field }) => {
    const columns =
      field.kind === "list" && field.item.kind === "group"
        ? field.item.fields.filter(({ kind }) => kind !== "group" && kind !== "list")
        : [];
    return [
      rowOf(path, field.description),
      ...columns.map(({ name, description }) => ({
        ...rowOf(childPath(itemPath(path), name), description),
        isColumn: true,
      })),
    ];
  });
}

/** The settings that people change most. All the others are in the YAML. */
export function ConfigForm({ projectId, schema }: { projectId: string; schema: Schema }) {
  const { task, classes } = schema;
  return (
    <div className="divide-y">
      <Section title="Reading">
        <Setting path={["read", "ocr"]} label="OCR engine" className="col-span-2" />
      </Section>
      {hasSections({ task }) && (
        <Section title="Splitting">
          <Method projectId={projectId} stage="split" />
        </Section>
      )}
      {hasClasses({ task }) && (
        <Section title="Classification">
          <Method projectId={projectId} stage="classify" />
          <Rows
            heading="Class"
            rows={classes.map(({ name, description }) => ({ name, description, at: ["classify", "classes", name] }))}
          />
        </Section>
      )}
      {readsFields({ task }) && (
        <Section title="Extraction">
          <Method projectId={projectId} stage="extract" />
          <Rows heading="Field" rows={fieldRows(schema)} />
        </Section>
      )}
    </div>
  );
}
