import type { DocumentMemory } from "@/lib/assistant/memory";
import type { DocumentFile } from "@/lib/documents/page";
import type { Found } from "@/lib/learning/found";
import type { Models } from "@/lib/providers/model";
import { HOW_TO_ADD_A_MODEL, ModelError } from "@/lib/providers/model-error";
import type { JsonObject } from "@/lib/values/json";
import type { Compute } from "./compute";
import type { FittedConfig } from "./learned-file";
import type { Part } from "./part";
import type { Effort } from "./prediction";

/** A model's answer for one field: with the line of each row, and what the whole call for its fields took. */
export type FieldAnswer = Found & { anchors: (number | null)[]; effort: Effort };

/** What the pipeline is handed to do its work with. */
export type Environment = {
  compute: Compute;
  /** Without them, a config that asks a model is refused. */
  models?: Models;
  /** For the agentic method. Without a memory for a file, the agent starts afresh. */
  agent?: { skillsFolder: string; memoryOf?(file: DocumentFile): Promise<DocumentMemory | undefined> };
  /**
   * With it, a model is asked only for the fields whose own settings changed since it last read the document.
   * Fields can sway each other within a call, so what is measured this way is an estimate: report only a run without it.
   */
  fieldAnswers?: Map<string, FieldAnswer>;
};

export function modelsIn({ models }: Environment): Models {
  if (models) return models;
  throw new ModelError("not-set-up", `This config asks a model, and none is set up. ${HOW_TO_ADD_A_MODEL}`);
}

/** What one stage works on. */
export type StageRequest = {
  fitted: FittedConfig;
  part: Part;
  environment: Environment;
  /** The questions that came with the document, in the shape of its labels. */
  questions?: JsonObject;
};

/** A document with its confirmed values. A field that is not confirmed has no key in `truth`. */
export type Labelled = { file: DocumentFile; truth: JsonObject };
