"use client";

import clsx from "clsx";
import { partition } from "es-toolkit";
import { useState } from "react";
import { KIND_LABELS, kindOf, newId } from "@/components/schema/field-kinds";
import { Button } from "@/components/ui/button";
import { Checkbox, Input } from "@/components/ui/field";
import { submitTo } from "@/components/ui/form";
import { useAction } from "@/components/use-action";
import { formatCount } from "@/lib/format";
import type { Proposal } from "@/lib/proposals/proposal";
import { fieldsWithin, schemaProblems } from "@/lib/schema/check-schema";
import type { Field } from "@/lib/schema/schema";

/** A proposed field or column as a person has left it. */
type Choice = { field: Field; name: string; isTicked: boolean; isLikely: boolean; example: string; columns: Choice[] };

function choiceOf({ field, examples, isLikely }: Proposal): Choice {
  const columns = fieldsWithin(field).map((column, at) =>
    choiceOf({ field: column, examples: examples.slice(at, at + 1), isLikely: true }),
  );
  const example = columns.length > 0 ? "" : examples.join(" · ");
  return { field: { ...field, id: newId() }, name: field.name, isTicked: isLikely, isLikely, example, columns };
}

/** A table with no ticked column is left out. */
function fieldsOf(choices: Choice[]): Field[] {
  return choices.flatMap(({ field, name, isTicked, columns }): Field[] => {
    if (!isTicked) return [];
    const named = { ...field, name: name.trim() };
    if (named.kind !== "list" || named.item.kind !== "group") return [named];
    const fields = fieldsOf(columns);
    return fields.length > 0 ? [{ ...named, item: { ...named.item, fields } }] : [];
  });
}

const replaced = (choices: Choice[], next: Choice) =>
  choices.map((each) => (each.field.id === next.field.id ? next : each));

type RowProps = { choice: Choice; problems: Map<string, string>; table?: string; onChange(choice: Choice): void };

function Row({ choice, problems, table, onChange }: RowProps) {
  const { field, name, isTicked, example, columns } = choice;
  const label = table ? `${field.name} in ${table}` : field.name;
  return (
    <>
      <li className="grid grid-cols-[minmax(12rem,20rem)_6.5rem_1fr] items-center gap-3 px-4 py-1">
        <div className={clsx("flex items-center gap-3", table && "pl-7")}>
          <Checkbox
            label={`Use ${label}`}
            hideLabel
            checked={isTicked}
            onChange={({ target }) => onChange({ ...choice, isTicked: target.checked })}
          />
          <Input
            label={`Name of ${label}`}
            hideLabel
            className="flex-1"
            dir="auto"
            maxLength={200}
            value={name}
            error={problems.get(field.id)}
            onChange={({ target }) => onChange({ ...choice, name: target.value, isTicked: true })}
          />
        </div>
        <span className="text-[13px] text-muted">{KIND_LABELS[kindOf(field)]}</span>
        <span className="min-w-0 text-[13px]">
          <span className="block truncate" title={example}>
            <bdi>{example}</bdi>
          </span>
          <span className="block truncate text-muted text-xs">{field.description}</span>
        </span>
      </li>
      {isTicked &&
        columns.map((column) => (
          <Row
            key={column.field.id}
            choice={column}
            problems={problems}
            table={field.name}
            onChange={(next) => onChange({ ...choice, columns: replaced(columns, next) })}
          />
        ))}
    </>
  );
}

export function ProposalList({ proposals, accept }: { proposals: Proposal[]; accept(fields: Field[]): Promise<void> }) {
  const [choices, setChoices] = useState(() => proposals.map(choiceOf));
  const { busy, act } = useAction();
  const fields = fieldsOf(choices);
  const problems = schemaProblems({ task: "extraction", fields, classes: [] });
  const [likely, others] = partition(choices, ({ isLikely }) => isLikely);
  const rows = (some: Choice[]) => (
    <ul className="divide-y">
      {some.map((choice) => (
        <Row
          key={choice.field.id}
          choice={choice}
          problems={problems}
          onChange={(next) => setChoices(replaced(choices, next))}
        />
      ))}
    </ul>
  );
  return (
    <form onSubmit={submitTo(() => act(() => accept(fields)))}>
      {rows(likely)}
      {others.length > 0 && (
        <details open={likely.length === 0} className="border-t">
          <summary className="cursor-pointer px-4 py-2.5 text-[13px] text-muted">
            {others.length} more that DocTune is less sure of
          </summary>
          {rows(others)}
        </details>
      )}
      <div className="flex items-center justify-end gap-4 border-t px-4 py-3">
        <span className="text-[13px] text-wrong">{[...problems.values()][0]}</span>
        <Button type="submit" variant="primary" busy={busy} disabled={fields.length === 0 || problems.size > 0}>
          Use {formatCount(fields.length, "field")}
        </Button>
      </div>
    </form>
  );
}
