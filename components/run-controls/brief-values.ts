import { type Brief, briefSchema } from "@/lib/optimizer/brief";

/** Reads a brief from its form, where shares are per cent and the cost ceiling is for 1,000 pages. */
export function briefFrom(form: FormData, segments: string[]) {
  const number = (name: string, divisor = 1) => (form.get(name) ? Number(form.get(name)) / divisor : undefined);
  const floors = segments
    .map((segment, index) => [segment, number(`floor-${index}`, 100)])
    .filter(([, floor]) => floor !== undefined);
  return briefSchema.safeParse({
    optimizer: form.get("optimizer"),
    agent: {
      model: form.get("model") ?? undefined,
      searchFirst: form.get("start") !== FROM_NAMES,
      maxTokens: number("maxTokens"),
      effort: form.get("effort") || undefined,
      compactAt: number("compactAt", 100),
      skills: form.has("skills"),
      source: form.has("source"),
    },
    aim: form.get("aim") ?? undefined,
    target: number("target", 100),
    iterations: number("iterations"),
    minutes: number("minutes"),
    seed: number("seed"),
    spendLimit: number("spendLimit"),
    models: form.getAll("models"),
    costPerPage: number("costPerThousand", 1000),
    secondsPerPage: number("secondsPerPage"),
    measureAll: form.has("measureAll"),
    segmentFloor: number("segmentFloor", 100),
    segmentFloors: Object.fromEntries(floors),
    editable: form.getAll("editable"),
    promptGrowth: number("promptGrowth"),
    notes: form.get("notes") ?? undefined,
    principles: form.get("principles") ?? undefined,
  });
}

/** The choice of start that is neither a config's id nor the default. */
export const FROM_NAMES = "names";

/** A figure in the unit of its form field, without the noise of binary fractions. */
export const scaled = (value: number | null | undefined, by: number): number | undefined =>
  value == null ? undefined : Number((value * by).toPrecision(10));

/** The brief of a finished run with a target that halves the errors left, unless its own is still ahead. */
export const raised = (brief: Brief, accuracy: number): Brief => ({
  ...brief,
  target: Math.max(brief.target, brief.aim === "accuracy" ? Math.ceil((100 * (1 + accuracy)) / 2) / 100 : 1),
});
