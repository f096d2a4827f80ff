import { readingFor } from "@/lib/config/extract-settings";
import { fallBackTo } from "@/lib/errors";
import type { Diagnosis, Observation } from "@/lib/optimizer/search/diagnosis";
import type { Compute } from "@/lib/pipeline/compute";
import { isAsked } from "@/lib/schema/questions";
import { isChoice, type Target } from "@/lib/schema/targets";
import { isBlank } from "@/lib/values/json";
import { foldText } from "@/lib/values/text";

/** Why a value is wrong, as far as the page and the label can tell. Each completes "3 values …". */
export const CAUSES = {
  failed: "in documents that gave no result",
  written: "found, but labelled in other words or another form",
  misread: "not quite what was read from the page",
  unprinted: "not printed as labelled",
  unlabelled: "read from the page where the label is blank",
  disputed: "answered otherwise by the model",
  rows: "in rows that were missed or are spare",
  mistaken: "missed, or taken from the wrong place",
};
export type Cause = keyof typeof CAUSES;

/** A label and an answer are the same find if one holds the other and is at most this many times as long. */
const SAME_FIND = 2;

function differsAtEdges({ expected, actual }: Observation): boolean {
  if (typeof expected !== "string" || typeof actual !== "string") return false;
  const [short, long] = [expected, actual].map(foldText).sort((a, b) => a.length - b.length);
  return /\p{L}/u.test(long) && long.includes(short) && long.length <= SAME_FIND * short.length;
}

/** `target` is undefined for a class or a section. */
export async function causeOf(
  error: Observation,
  { config, compute, target }: Pick<Diagnosis, "config"> & { compute: Compute; target?: Target },
): Promise<Cause> {
  const { outcome, expected, expectedAt, actualAt, evidence, document } = error;
  if (outcome === "failed") return "failed";
  if (outcome === "format" || (target && differsAtEdges(error))) return "written";
  if (evidence?.by === "model") return "disputed";
  if (!target) return "mistaken";
  if (isAsked(config.schema, target)) return "unprinted";
  const { field, path } = target;
  const item = field.kind === "list" ? field.item : field;
  if (item.kind === "group" && (expectedAt === null || actualAt === null)) return "rows";
  if (isBlank(expected)) return field.kind === "list" ? "mistaken" : "unlabelled";
  if (isChoice(item) || typeof expected === "boolean") return "mistaken";
  const job = { part: { file: document.file }, read: readingFor(config, path), values: [expected] };
  const [found] = await compute.lookUp(job).catch(fallBackTo([]));
  if (!found || found.isPrinted) return "mistaken";
  return found.nearest ? "misread" : "unprinted";
}
