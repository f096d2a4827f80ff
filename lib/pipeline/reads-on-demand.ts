import type { Config } from "@/lib/config/config";
import { settingsFor } from "@/lib/config/extract-settings";
import { isComputed } from "@/lib/config/finish-settings";
import { modelsNamed } from "@/lib/config/models-named";
import type { Evidence, Page } from "@/lib/documents/page";
import { targetsOf } from "@/lib/schema/targets";
import { hasOneClass, hasSections } from "@/lib/schema/tasks";
import { withReason } from "./prediction";

/** From this confidence, a value or a class is not worth reading more pages for. */
const SETTLED = 0.85;

export const isSettled = (evidence?: Evidence): boolean => (evidence?.confidence ?? 0) >= SETTLED;

/**
 * Whether OCR reads only the pages that are found to be needed. Splitting, lists, tables, choices, patterns and models
 * need every page, and once one part of a config does, the others lose nothing by seeing them too.
 */
export function readsOnDemand(config: Config): boolean {
  const { schema, read, classify, extract, finish, learned, outside } = config;
  if (read.everyPage || outside || hasSections(schema) || modelsNamed(config).length > 0) return false;
  if (hasOneClass(schema)) {
    const hasPattern = Object.values(classify.classes ?? {}).some(({ pattern }) => pattern);
    return classify.method === "learned" && learned.classify?.usualPages !== undefined && !hasPattern;
  }
  return targetsOf(schema).every(({ path }) => {
    const { method, pattern, refine } = settingsFor(extract, path);
    return (
      isComputed(finish, path) || (method === "learned" && learned.fields[path]?.usualPages && !pattern && !refine)
    );
  });
}

const LEFT_OUT = "It was found without OCR of";

/** Tells a person that these pages, if there are any, did not get the OCR that they could have had. */
export function withOcrLeftOut(evidence: Evidence, awaiting: Pick<Page, "number" | "ocrDepth">[]): Evidence {
  if (awaiting.length === 0) return evidence;
  const [{ number, ocrDepth }] = awaiting;
  const one = `${ocrDepth ? "the lower part of " : ""}page ${number}`;
  const several = `${awaiting.some((page) => page.ocrDepth) ? "all or part of " : ""}${awaiting.length} of the pages`;
  return withReason(evidence, `${LEFT_OUT} ${awaiting.length === 1 ? one : several}.`);
}

export const withOcrOfHeadingsAlone = (evidence: Evidence): Evidence =>
  withReason(evidence, `${LEFT_OUT} anything but the headings of the first page.`);

export const hasOcrLeftOut = (evidence?: Evidence): boolean =>
  evidence?.reasons?.some((reason) => reason.startsWith(LEFT_OUT)) ?? false;
