import { difference } from "es-toolkit";
import type { Schema } from "./schema";

export type Stage = "classify" | "split" | "extract";

/** What each task does with a document. A search learns them in this order. */
export const STAGES: Record<Schema["task"], Stage[]> = {
  extraction: ["extract"],
  classification: ["classify"],
  splitting: ["classify", "split"],
  packet: ["classify", "split", "extract"],
};

export const idleStages = ({ task }: Pick<Schema, "task">): Stage[] => difference(STAGES.packet, STAGES[task]);

export const hasSections = ({ task }: Pick<Schema, "task">): boolean => STAGES[task].includes("split");

export const readsFields = ({ task }: Pick<Schema, "task">): boolean => STAGES[task].includes("extract");
