import { z } from "zod";
import { DocTuneError } from "@/lib/errors";

/** A message of our own is a sentence and stands alone; one of zod's gets the name of its field. */
export function parseInput<Input extends z.ZodType>(schema: Input, raw: unknown): z.output<Input> {
  const parsed = schema.safeParse(raw);
  if (parsed.success) return parsed.data;
  const problems = parsed.error.issues
    .slice(0, 5)
    .map(({ message, path }) =>
      message.endsWith(".") ? message : `${z.core.toDotPath(path) || "input"}: ${message}.`,
    );
  throw new DocTuneError("invalid", problems.join(" "));
}
