import { SlidersHorizontal } from "lucide-react";
import { type ReactNode, useState } from "react";
import { Button } from "@/components/ui/button";
import { Select } from "@/components/ui/field";
import { fieldsWithin } from "@/lib/schema/check-schema";
import type { Field } from "@/lib/schema/schema";
import { KIND_LABELS, type Kind, kindOf, newField, valueFieldOf, withKind } from "./field-kinds";
import { ItemList } from "./item-list";
import { NameRow } from "./name-row";
import { ChoicesInput, ValueSettings } from "./value-settings";

interface FieldListProps {
  fields: Field[];
  noun?: "field" | "column";
  /** By id. */
  problems: Map<string, string>;
  onChange(fields: Field[]): void;
}

export function FieldList({ fields, noun = "field", problems, onChange }: FieldListProps) {
  return (
    <ItemList items={fields} noun={noun} create={newField} onChange={onChange}>
      {(field, change, actions) => (
        <FieldRow field={field} noun={noun} problems={problems} actions={actions} onChange={change} />
      )}
    </ItemList>
  );
}

const holdsFields = (field: Field): boolean =>
  field.kind === "list" ? holdsFields(field.item) : field.kind === "group";

function withFields(field: Field, fields: Field[]): Field {
  if (field.kind === "list") return { ...field, item: withFields(field.item, fields) };
  return field.kind === "group" ? { ...field, fields } : field;
}

interface FieldRowProps {
  field: Field;
  noun: string;
  problems: Map<string, string>;
  actions: ReactNode;
  onChange(field: Field): void;
}

function FieldRow({ field, noun, problems, actions, onChange }: FieldRowProps) {
  const [isOpen, setOpen] = useState(false);
  const name = field.name || `the ${noun}`;
  const value = valueFieldOf(field);
  const changeValue = (changed: Field) => onChange(field.kind === "list" ? { ...field, item: changed } : changed);
  const hasRules = value?.compare !== undefined || value?.weight !== undefined;
  const settings = (
    <Button
      variant="ghost"
      size="sm"
      className={value ? undefined : "invisible"}
      aria-label={`How ${name} is written and compared`}
      aria-expanded={isOpen}
      onClick={() => setOpen(!isOpen)}
    >
      <SlidersHorizontal aria-hidden className={hasRules ? "text-accent" : undefined} />
    </Button>
  );
  return (
    <>
      <NameRow
        item={field}
        noun={noun}
        problem={problems.get(field.id)}
        onChange={onChange}
        actions={
          <>
            {settings}
            {actions}
          </>
        }
      >
        <Select
          label={`Kind of ${name}`}
          hideLabel
          className="w-36 shrink-0"
          value={kindOf(field)}
          onChange={(event) => onChange(withKind(field, event.target.value as Kind))}
        >
          {Object.entries(KIND_LABELS).map(([kind, label]) => (
            <option key={kind} value={kind}>
              {label}
            </option>
          ))}
        </Select>
      </NameRow>
      <div className="ml-3 flex flex-col gap-2 border-l pl-4 empty:hidden">
        {value?.kind === "choice" && <ChoicesInput field={value} onChange={changeValue} />}
        {value && isOpen && <ValueSettings field={value} isItem={field.kind === "list"} onChange={changeValue} />}
        {holdsFields(field) && (
          <FieldList
            fields={fieldsWithin(field)}
            noun={field.kind === "list" ? "column" : "field"}
            problems={problems}
            onChange={(fields) => onChange(withFields(field, fields))}
          />
        )}
      </div>
    </>
  );
}
