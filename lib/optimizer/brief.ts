import { z } from "zod";
import type { Config } from "@/lib/config/config";
import { DEFAULT_SPEND_LIMIT } from "@/lib/providers/budget";

/** The parts of a config that a brief can open to a run or close to it, as the form names them. */
export const EDITABLE_PARTS = {
  reading: "Reading and OCR",
  learning: "What is learned from the labels",
  prompts: "Prompts, descriptions and examples",
  models: "Models, their settings, and outside pipelines",
  rules: "Rules, formats and checks",
} as const;
export type EditablePart = keyof typeof EDITABLE_PARTS;
const partNames = Object.keys(EDITABLE_PARTS) as EditablePart[];

const share = z.number().min(0).max(1);
const prose = z.string().max(20_000).default("");

const agentSchema = z.strictObject({
  /** The model that drives the run. The built-in agent needs one; an outside agent brings its own. */
  model: z.string().min(1).optional(),
  /** Without a chosen config, start from the search's best rather than from names alone. */
  searchFirst: z.boolean().default(true),
  /** The longest answer, thinking included. Left out, it is 16,000 or a quarter of the model's context. */
  maxTokens: z.int().min(1000).max(200_000).optional(),
  /** How long a reasoning model thinks. Left out, the model decides. */
  effort: z.enum(["low", "medium", "high"]).optional(),
  /** The share of the model's context, or of 200,000 tokens if that is less, at which older turns are summarized. */
  compactAt: z.number().min(0.1).max(0.9).default(0.5),
  skills: z.boolean().default(true),
  /** Whether the agent may read the pipeline's source. */
  source: z.boolean().default(false),
});

/** What a run is asked for. */
export const briefSchema = z.strictObject({
  /** `outside` is an agent that calls the tools over MCP. */
  optimizer: z.enum(["search", "agent", "outside"]).default("search"),
  agent: agentSchema.prefault({}),
  /** With `automation`, edits are also kept and discarded for the share of values that need no review. */
  aim: z.enum(["accuracy", "automation"]).default("accuracy"),
  /** The run stops once what it aims at, from 0 to 1 on the tuning set, reaches this and every ceiling and floor is met. */
  target: share.default(1),
  /** Not counting iteration 0. */
  iterations: z.int().min(0).max(1000).default(50),
  minutes: z.number().positive().default(480),
  seed: z.int().default(1),

  /** In US dollars, for the agent, tuning and test scoring together. */
  spendLimit: z.number().min(0).max(100_000).default(DEFAULT_SPEND_LIMIT),
  /** The models that a config may call. With none, the pipeline calls no model. */
  models: z.array(z.string().min(1)).max(50).default([]),
  /** Ceilings on the config that wins: US dollars and seconds. */
  costPerPage: z.number().min(0).nullable().default(null),
  secondsPerPage: z.number().positive().nullable().default(null),
  /** Measure every paid edit on every tuning document, rather than on a few first. */
  measureAll: z.boolean().default(false),

  /** The accuracy that every segment must reach, and the exceptions to it by name. */
  segmentFloor: share.default(0),
  segmentFloors: z.record(z.string(), share).default({}),
  editable: z.array(z.enum(partNames)).default(partNames),
  /** How many characters of prompts and rules a run may add to its starting config. */
  promptGrowth: z.int().min(0).max(200_000).default(8000),

  /** For the agent: facts about the documents, and how to weigh one change against another. */
  notes: prose,
  principles: prose,
});
export type Brief = z.infer<typeof briefSchema>;

/** Whether a run with no test set is repeated for each fold. That would multiply the bill of any run that pays. */
export const isCrossValidated = ({ optimizer, models }: Brief, start?: Config): boolean =>
  optimizer === "search" && models.length === 0 && !start?.outside;
