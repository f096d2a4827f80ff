import { meanBy } from "es-toolkit";
import { markdownOf } from "@/lib/documents/layout/markdown";
import type { Found } from "@/lib/learning/found";
import type { StageRequest } from "./environment";

/** The whole text of a document, or of a section, as one field's value. */
export async function transcribe({ fitted, part, environment }: StageRequest): Promise<Found> {
  const all = await environment.compute.layOutDocument({ file: part.file, settings: fitted.config.read });
  const pages = all.filter(({ number }) => part.pages?.includes(number) ?? true);
  const confidence =
    meanBy(
      pages.flatMap((page) => page.regions),
      (region) => region.confidence,
    ) || 0;
  const reasons = ["The document's text in reading order."];
  return {
    value: markdownOf(pages).trim() || null,
    details: { "": { confidence, page: null, box: null, by: "rule", reasons } },
  };
}
