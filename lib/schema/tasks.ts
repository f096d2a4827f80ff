import { difference } from "es-toolkit";
import type { Schema } from "./schema";

export type StageName = "classify" | "split" | "extract";

type Task = {
  /** What it does with a document. A search learns them in this order. */
  stages: StageName[];
  /** The one key of its labels and predictions. Without one, their keys are the schema's own fields. */
  key?: "class" | "sections";
};

export const TASKS: Record<Schema["task"], Task> = {
  extraction: { stages: ["extract"] },
  classification: { stages: ["classify"], key: "class" },
  splitting: { stages: ["classify", "split"], key: "sections" },
  packet: { stages: ["classify", "split", "extract"], key: "sections" },
};

type WithTask = Pick<Schema, "task">;

export const idleStages = ({ task }: WithTask): StageName[] => difference(TASKS.packet.stages, TASKS[task].stages);

export const readsFields = ({ task }: WithTask): boolean => TASKS[task].stages.includes("extract");

export const hasClasses = ({ task }: WithTask): boolean => TASKS[task].stages.includes("classify");

/** The fields are the whole document's, and not those of a class. */
export const hasOwnFields = ({ task }: WithTask): boolean => TASKS[task].key === undefined;

/** A document's class is all that is asked. */
export const hasOneClass = ({ task }: WithTask): boolean => TASKS[task].key === "class";

export const hasSections = ({ task }: WithTask): boolean => TASKS[task].key === "sections";

/** Each section is read for the fields of its class. */
export const hasClassFields = (schema: WithTask): boolean => hasClasses(schema) && readsFields(schema);
