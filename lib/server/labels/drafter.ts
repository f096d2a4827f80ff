import { meanBy } from "es-toolkit";
import { checkConfig } from "@/lib/config/config";
import type { DocumentFile } from "@/lib/documents/page";
import { labelFromValues } from "@/lib/labels/from-values";
import type { Entry, Label } from "@/lib/labels/label";
import type { Environment, Labelled } from "@/lib/pipeline/environment";
import { fitConfig } from "@/lib/pipeline/fit-config";
import type { Prediction } from "@/lib/pipeline/prediction";
import { runPipeline } from "@/lib/pipeline/run-pipeline";
import { type Schema, withoutRules } from "@/lib/schema/schema";

type Draft = { draft: Label; confidence: number | null };
export type Drafter = (file: DocumentFile) => Promise<Draft>;

function draftOf(schema: Schema, { values, details }: Prediction): Draft {
  const detailsAt = (pointer: string): Partial<Entry> | undefined => {
    if (!details[pointer]) return undefined;
    const { confidence, page, box } = details[pointer];
    return { confidence, ...(page && box && { source: { page, box } }) };
  };
  const { label } = labelFromValues(schema, values, { state: "drafted", origin: "draft", detailsAt });
  const evidence = Object.values(details);
  return { draft: label, confidence: evidence.length > 0 ? meanBy(evidence, ({ confidence }) => confidence) : null };
}

/** Learns to draft from these documents. With none, it drafts from the names of the fields. */
export async function trainDrafter(schema: Schema, documents: Labelled[], environment: Environment): Promise<Drafter> {
  const learned = { method: "learned" };
  const config = checkConfig({ schema: withoutRules(schema), split: learned, classify: learned, extract: learned });
  const fitted = await fitConfig({ config, documents, environment });
  return async (file) => draftOf(schema, await runPipeline({ fitted, file, environment }));
}
