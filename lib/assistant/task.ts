import { z } from "zod";
import type { Passage } from "@/lib/documents/search/passages";
import type { Embedder } from "@/lib/providers/model";
import type { Consult } from "./consult";
import type { Study } from "./open-study";
import type { Verdict } from "./settle";

export const SKILL_NAMES = ["inspection", "enumeration", "key-fields", "transcription"] as const;
export type SkillName = (typeof SKILL_NAMES)[number];

/** What a query comes to. `passages` is the best that can be done without a model; `unfinished` ran out of steps. */
export type Outcome = {
  kind: "answer" | "not-answerable" | "fields" | "transcript" | "passages" | "unfinished";
  text: string;
  citations: Passage[];
  /** For `fields`. */
  values?: Record<string, string | null>;
};

export type Observation = { by: string; text: string; confidence: number };

/** What one query has found so far. With the planner's conversation it is the task memory, and goes when the query ends. */
export type Task = {
  skill: SkillName;
  /** The pages that a model has read in full for this query. */
  read: Set<number>;
  /** Those that it has ruled out by their thumbnails. */
  ruledOut: Set<number>;
  /** In a transcript, how many regions are given as a model read them. */
  regionsByModel: number;
  /** What was found in regions, by id. */
  findings: Map<string, string[]>;
  /** Further readings of regions, by id, that wait to be chosen among. */
  readings: Map<string, Observation[]>;
  fields: Map<string, { value: string | null; verdict: Verdict; citation?: Passage }>;
  /** Every call that succeeded. */
  calls: Set<string>;
  /** How many had, when the planner first wanted to give up. */
  gaveUpAt?: number;
  outcome?: Outcome;
};

export const newTask = (skill: SkillName): Task => ({
  skill,
  read: new Set(),
  ruledOut: new Set(),
  regionsByModel: 0,
  findings: new Map(),
  readings: new Map(),
  fields: new Map(),
  calls: new Set(),
});

/** What every tool works with. */
export type ToolContext = { study: Study; task: Task; consult: Consult; modelName: string; embedder?: Embedder };

export const pagesInput = (most: number) =>
  z.array(z.int().min(1)).min(1).max(most).describe("Page numbers, counted from 1.");
export const regionInput = z.string().describe("A region's id, such as p3r2.");
