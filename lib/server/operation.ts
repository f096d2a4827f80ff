import { z } from "zod";
import { DocTuneError } from "@/lib/errors";
import { type Audit, projectNamed, recordEvent } from "./audit-trail";
import { parseInput } from "./parse-input";
import { type Actor, authorize, type Permission } from "./permissions";
import { workOwner } from "./work-owner";

type Needs<Input> = "signed-in" | "site-admin" | (Input extends { projectId: string } ? Permission : never);

export type Operation<Input extends z.ZodType, Result> = ((actor: Actor, input: z.input<Input>) => Promise<Result>) & {
  input: Input;
  needs: Needs<{ projectId: string }>;
  audit?: Audit | false;
};

/** What only an admin may do has to say how the audit log tells of it, or with `false` that it only reads. */
type Access<Input> =
  | { needs: Needs<Input>; audit: Audit | false }
  | { needs: Exclude<Needs<Input>, "manage" | "site-admin">; audit?: undefined };

const inProject = z.object({ projectId: z.string() });

async function checkAccess(actor: Actor, needs: Needs<{ projectId: string }>, raw: unknown): Promise<void> {
  if (needs === "site-admin") {
    if (!actor.isAdmin) throw new DocTuneError("forbidden", "Only an admin of this installation can do this.");
  } else if (needs !== "signed-in") {
    await authorize(actor, parseInput(inProject, raw).projectId, needs);
  }
}

/**
 * Something that a person can ask for, through any door: its permission is checked and its input parsed before it
 * runs. The permission is for `projectId`, so `run` must look up every other id within that project. With `audit`, the
 * audit log gets an entry each time that it is done or refused.
 */
export function operation<Input extends z.ZodType, Result>(
  definition: Access<z.output<Input>> & {
    input: Input;
    run: (input: z.output<Input>, actor: Actor) => Promise<Result>;
  },
): Operation<Input, Result> {
  const { audit } = definition;
  const needs: Needs<{ projectId: string }> = definition.needs;
  async function perform(actor: Actor, raw: z.input<Input>): Promise<Result> {
    // Asked first, since `run` may delete it.
    const projectId = audit && inProject.safeParse(raw).data?.projectId;
    const project = (projectId && (await projectNamed(projectId))) || undefined;
    await checkAccess(actor, needs, raw).catch(async (error) => {
      if (audit && error instanceof DocTuneError)
        await recordEvent({ ...audit, actor, project, refused: true, merges: true });
      throw error;
    });
    const input = parseInput(definition.input, raw);
    const result = await workOwner.run(inProject.safeParse(input).data?.projectId, () => definition.run(input, actor));
    if (audit) await recordEvent({ ...audit, actor, project, input: input as object });
    return result;
  }
  return Object.assign(perform, { input: definition.input, needs, audit });
}
