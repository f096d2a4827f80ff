"use client";

import { isEqual, once, upperFirst } from "es-toolkit";
import { createContext, use } from "react";
import { z } from "zod";
import { choiceName } from "@/components/configs/choice-names";
import { Input, Select, Textarea } from "@/components/ui/field";
import { configSchema } from "@/lib/config/config";
import type { ConfigProblem } from "@/lib/config/locate-problems";
import { type Json, valueAt } from "@/lib/values/json";

/** The config being written. Setting a value to undefined removes it. */
export const Draft = createContext<{
  values: Json;
  problems: ConfigProblem[];
  set(path: string[], value: Json | undefined): void;
}>({
  values: {},
  problems: [],
  set() {},
});

type Node = z.core.JSONSchema.JSONSchema;
const reference = once(() => z.toJSONSchema(configSchema, { io: "input" }));

/** What the config's schema says of a setting: its type, its choices, its default and its meaning. */
const aboutSetting = (path: string[]): Node =>
  path.reduce<Node>((node, name) => (node.properties?.[name] ?? node.additionalProperties ?? {}) as Node, reference());

/** Of a description that explains each choice, as "name: meaning.", the part about the one chosen. */
function meaningOf(choice: string, description?: string): string | undefined {
  const part = description?.split(/(?<=\.) (?=[\w-]+: )/).find((each) => each.startsWith(`${choice}: `));
  return part ? upperFirst(part.slice(choice.length + 2)) : description;
}

interface SettingProps {
  path: string[];
  label: string;
  /** In a table, the column's heading says it all. */
  bare?: boolean;
  /** Lines, for a long text. */
  rows?: number;
  choices?: string[];
  /** What holds while it is left empty. */
  otherwise?: string;
  className?: string;
}

/** The right control for one setting, drawn from the config's schema. */
export function Setting({ path, label, bare, rows, choices: given, otherwise, className }: SettingProps) {
  const { values, problems, set } = use(Draft);
  const about = aboutSetting(path);
  const value = String(valueAt(values, path) ?? about.default ?? "");
  const choices = given ?? about.enum?.map(String);
  const isNumber = about.type === "number" || about.type === "integer";
  const shared = {
    label,
    className,
    hideLabel: bare,
    hint: bare ? undefined : meaningOf(value, about.description),
    error: problems.find((problem) => isEqual(problem.path, path))?.message,
    onChange: ({ target: { value: text } }: { target: { value: string } }) =>
      set(path, text === "" ? undefined : isNumber ? Number(text) : text),
  };

  if (choices) {
    return (
      <Select {...shared} value={value}>
        {about.default === undefined && <option value="">{otherwise ?? "Choose…"}</option>}
        {[...new Set([...choices, ...(value ? [value] : [])])].map((choice) => (
          <option key={choice} value={choice}>
            {choiceName(path, choice)}
          </option>
        ))}
      </Select>
    );
  }
  if (rows) return <Textarea {...shared} rows={rows} defaultValue={value} placeholder={otherwise} />;
  return (
    <Input
      {...shared}
      defaultValue={value}
      placeholder={otherwise}
      {...(isNumber && { type: "number", step: "any" })}
    />
  );
}
