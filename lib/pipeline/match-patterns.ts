import { settingsFor } from "@/lib/config/extract-settings";
import type { Evidence } from "@/lib/documents/page";
import { fitValue } from "@/lib/labels/typed-values";
import type { Found } from "@/lib/learning/found";
import type { ValueField } from "@/lib/schema/schema";
import type { Target } from "@/lib/schema/targets";
import type { StageRequest } from "./environment";
import { tracedEvidence } from "./prompting/evidence";

const matched = (pattern: string) => `It matches the config's pattern ${pattern}.`;

/** A target's value by its pattern. Undefined when that matches nothing of the field's type. */
export async function findByPattern(
  { fitted, part, environment }: StageRequest,
  target: Target,
  pattern: string,
): Promise<Found | undefined> {
  const { read, extract, learned: parts } = fitted.config;
  const { field, path } = target;
  const printed = await environment.compute.match({ part, read, pattern });
  const learned = settingsFor(extract, path).writeMatch === "as labelled" && fitted.files.get(parts.fields[path]?.file);
  const texts = printed.map(({ text }) => text);
  const written = learned
    ? ((await environment.compute.rewrite({ part, read, learned, value: texts })) as string[])
    : texts;
  const matches = printed.flatMap(({ lines }, index) => {
    const typed = fitValue((field.kind === "list" ? field.item : field) as ValueField, written[index]);
    return "value" in typed ? [{ value: typed.value, lines }] : [];
  });
  if (matches.length === 0) return undefined;
  const value = field.kind === "list" ? matches.map((match) => match.value) : matches[0].value;
  const own = field.kind === "list" ? matches.flatMap(({ lines }) => lines) : matches[0].lines;
  const [trace] = await environment.compute.trace({ part, read, values: [{ target, value, own }] });
  return {
    value,
    details: tracedEvidence({ target, value, trace, by: "rule", reason: matched(pattern), isInferred: () => true }),
  };
}

/** The first class whose pattern matches. */
export async function classByPattern({
  fitted,
  part,
  environment,
}: StageRequest): Promise<{ name: string; evidence: Evidence } | undefined> {
  const { read, classify } = fitted.config;
  for (const [name, { pattern }] of Object.entries(classify.classes ?? {})) {
    const [match] = pattern ? await environment.compute.match({ part, read, pattern }) : [];
    if (pattern && match)
      return {
        name,
        evidence: { confidence: 1, page: match.page, box: null, by: "rule", reasons: [matched(pattern)] },
      };
  }
}
