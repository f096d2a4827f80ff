import { hasQuestions } from "@/lib/schema/questions";
import type { Field, Schema, ValueField } from "@/lib/schema/schema";
import { hasOwnFields } from "@/lib/schema/tasks";
import { newId } from "./field-kinds";

/** Tasks as people think of them. Answering and transcribing are extraction, with fields of their own kinds. */
export const JOBS = {
  extraction: "Read fields from each document",
  classification: "Sort documents into classes",
  splitting: "Cut files into sections, and sort those",
  packet: "Cut, sort, and read each class's own fields",
  answering: "Answer the question that comes with each document",
  transcribing: "Transcribe each document",
};
export type Job = keyof typeof JOBS;

export function jobOf(schema: Schema): Job {
  if (hasQuestions(schema)) return "answering";
  const transcribes = hasOwnFields(schema) && schema.fields.some(({ kind }) => kind === "transcript");
  return transcribes ? "transcribing" : schema.task;
}

const OWN_FIELDS: Partial<Record<Job, Omit<ValueField, "id">[]>> = {
  answering: [
    { name: "question", kind: "question" },
    { name: "answer", kind: "text", compare: { method: "value" } },
  ],
  transcribing: [{ name: "transcript", kind: "transcript" }],
};

function asPlainText(field: Field): Field {
  if (field.kind === "list") return { ...field, item: asPlainText(field.item) };
  if (field.kind === "group") return { ...field, fields: field.fields.map(asPlainText) };
  return field.kind === "question" || field.kind === "transcript" ? { ...field, kind: "text" } : field;
}

/** What the new job does not use is kept, in case of a change of mind, unless it is unfinished and would block saving unseen. */
export function withJob(schema: Schema, job: Job): Schema {
  const named = <Item extends { name: string }>(items: Item[]) => items.filter(({ name }) => name.trim());
  const classes = named(schema.classes).map((each) => ({ ...each, fields: named(each.fields) }));
  const kept = named(schema.fields).map(asPlainText);
  const own = (OWN_FIELDS[job] ?? []).map((field) => ({
    ...field,
    id: kept.find(({ name }) => name === field.name)?.id ?? newId(),
  }));
  const fields = [...own, ...kept.filter(({ id }) => !own.some((field) => field.id === id))];
  return { ...schema, task: job === "answering" || job === "transcribing" ? "extraction" : job, classes, fields };
}
