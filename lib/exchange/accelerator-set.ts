import { sortBy } from "es-toolkit";
import { z } from "zod";
import { DocTuneError } from "@/lib/errors";
import type { Schema } from "@/lib/schema/schema";
import { hasClassFields, hasOneClass, hasSections } from "@/lib/schema/tasks";
import type { JsonObject } from "@/lib/values/json";

/*
 * A test set of AWS's GenAI IDP Accelerator has each document at input/<file>, and each of its sections at
 * baseline/<file>/sections/<n>/result.json.
 */
const RESULT = /^(.*\/)?baseline\/(.+)\/sections\/[^/]+\/result\.json$/i;

/** The name of the document that this file is a section's result for, if it is one. */
export function documentOfResult(name: string): string | undefined {
  const match = RESULT.exec(name);
  return match ? `${match[1] ?? ""}input/${match[2]}` : undefined;
}

const resultSchema = z.object({
  document_class: z.object({ type: z.string() }).optional(),
  split_document: z.object({ page_indices: z.array(z.coerce.number().int().min(0)) }).optional(),
  inference_result: z.record(z.string(), z.json()).nullish(),
});

export type ResultSection = { class: string | null; pages: number[]; fields: JsonObject };

export function readResult(json: JsonObject): ResultSection {
  const { data } = resultSchema.safeParse(json);
  if (!data?.document_class && !data?.inference_result) {
    throw new DocTuneError("invalid", "A section's result should have a document_class or an inference_result.");
  }
  const pages = data.split_document?.page_indices.map((index) => index + 1) ?? [];
  return { class: data.document_class?.type ?? null, pages, fields: data.inference_result ?? {} };
}

/** The simplest task that keeps all that the documents' results say. */
export function taskOfResults(documents: ResultSection[][]): Schema["task"] {
  const sections = documents.flat();
  const hasFields = sections.some(({ fields }) => Object.keys(fields).length > 0);
  const isCut = documents.some((own) => own.length > 1);
  if (!hasFields) return isCut ? "splitting" : "classification";
  return isCut || new Set(sections.map((section) => section.class)).size > 1 ? "packet" : "extraction";
}

export function valuesOfResults(task: Schema["task"], results: ResultSection[]): JsonObject {
  const sections = sortBy(results, [({ pages }) => pages[0]]);
  if (hasClassFields({ task })) return { sections };
  if (hasSections({ task })) return { sections: sections.map(({ fields: _, ...section }) => section) };
  if (sections.length > 1)
    throw new DocTuneError("invalid", "This document has several sections, and the project does not split documents.");
  return hasOneClass({ task }) ? { class: sections[0].class } : sections[0].fields;
}
