import { z } from "zod";
import { DocTuneError } from "@/lib/errors";
import { type Actor, authorize, type Permission } from "./permissions";

type Needs<Input> = "signed-in" | "site-admin" | (Input extends { projectId: string } ? Permission : never);

export type Operation<Input extends z.ZodType, Result> = ((actor: Actor, input: z.input<Input>) => Promise<Result>) & {
  input: Input;
  needs: Needs<{ projectId: string }>;
};

const inProject = z.object({ projectId: z.string() });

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

/**
 * Something that a person can ask for, through any door: its permission is checked and its input parsed before it
 * runs. The permission is for `projectId`, so `run` must look up every other id within that project.
 */
export function operation<Input extends z.ZodType, Result>(definition: {
  input: Input;
  needs: Needs<z.output<Input>>;
  run: (input: z.output<Input>, actor: Actor) => Promise<Result>;
}): Operation<Input, Result> {
  const needs: Needs<{ projectId: string }> = definition.needs;
  async function perform(actor: Actor, raw: z.input<Input>): Promise<Result> {
    if (needs === "site-admin") {
      if (!actor.isAdmin) throw new DocTuneError("forbidden", "Only an admin of this installation can do this.");
    } else if (needs !== "signed-in") {
      await authorize(actor, parseInput(inProject, raw).projectId, needs);
    }
    return definition.run(parseInput(definition.input, raw), actor);
  }
  return Object.assign(perform, { input: definition.input, needs });
}
