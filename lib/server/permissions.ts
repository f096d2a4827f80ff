import { DocTuneError } from "@/lib/errors";
import { db } from "./db";
import type { Role } from "./generated/enums";

/** Who is asking. `userId` is null for the command line and the worker, which already hold the database. */
export type Actor = {
  userId: string | null;
  isAdmin: boolean;
  /** For the holder of an API key, who acts as an analyst of its project. */
  key?: { projectId: string; name: string };
  /** The IP address of the request, for the audit log. */
  address?: string;
};

export const systemActor: Actor = { userId: null, isAdmin: true };

const ROLES_THAT_MAY = {
  view: ["viewer", "labeller", "analyst", "admin"],
  label: ["labeller", "analyst", "admin"],
  tune: ["analyst", "admin"],
  manage: ["admin"],
} satisfies Record<string, Role[]>;

export type Permission = keyof typeof ROLES_THAT_MAY;

export const may = (role: Role, permission: Permission): boolean =>
  (ROLES_THAT_MAY[permission] as Role[]).includes(role);

/** The actor's role in a project. To anyone outside it, the project does not exist. */
export async function authorize(actor: Actor, projectId: string, permission: Permission): Promise<Role> {
  const project = await db().project.findUnique({
    where: { id: projectId },
    select: { members: { where: { userId: actor.userId ?? "" }, select: { role: true } } },
  });
  const granted = actor.isAdmin ? "admin" : actor.key?.projectId === projectId ? "analyst" : undefined;
  const role = project && (granted ?? project.members[0]?.role);
  if (!role) throw new DocTuneError("not-found", "This project does not exist, or you are not a member of it.");
  if (!may(role, permission))
    throw new DocTuneError("forbidden", `Your role in this project (${role}) cannot do this.`);
  return role;
}

export async function nameOf({ userId }: Actor): Promise<string> {
  return (
    (await db().user.findUnique({ where: { id: userId ?? "" }, select: { name: true } }))?.name ?? "the command line"
  );
}
