import type { DocumentFile } from "@/lib/documents/page";
import type { Models } from "@/lib/models/model";
import { HOW_TO_ADD_A_MODEL, ModelError } from "@/lib/models/model-error";
import type { JsonObject } from "@/lib/values/json";
import type { Compute, TimedFound } from "./compute";

/** A model's answer for one field, with its share of what its call cost. */
export type FieldAnswer = TimedFound & { cost: number | null };

/** What the pipeline is handed to do its work with. */
export type Environment = {
  compute: Compute;
  /** Without them, a config that asks a model is refused. */
  models?: Models;
  /**
   * With it, a model is asked only for the fields whose own settings changed since it last read the document.
   * Fields can sway each other within a call, so what is measured this way is an estimate: report only a run without it.
   */
  fieldAnswers?: Map<string, FieldAnswer>;
};

export function modelIn({ models }: Environment, name: string) {
  if (models) return models.get(name);
  throw new ModelError("not-set-up", `This config asks the model ${name}, and none is set up. ${HOW_TO_ADD_A_MODEL}`);
}

/** A document with its confirmed values. A field that is not confirmed has no key in `truth`. */
export type Labelled = { file: DocumentFile; truth: JsonObject };
