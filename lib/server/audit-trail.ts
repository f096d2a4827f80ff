import { pickBy } from "es-toolkit";
import { LRUCache } from "lru-cache";
import { hashValue } from "@/lib/hash";
import { db } from "./db";
import type { AuditKind } from "./generated/enums";
import { log } from "./log";
import { onePerProcess } from "./one-per-process";
import type { Actor } from "./permissions";

/** What the audit log says of something that was done, such as "Deleted a batch". */
export type Audit = { kind: AuditKind; action: string };

/** For each operation that shows a document's pages, words or values. */
export const VIEWED_DOCUMENT: Audit = { kind: "view", action: "Viewed a document" };

export type AuditDetails = Record<string, string | number | boolean | null | string[]>;

const NAMES_AN_ID = /Ids?$|^document$/;
const NAMES_A_CHOICE = /^(role|format|method|purpose)$/;
const isWord = (value: unknown) => typeof value === "string" && /^[\w-]{1,40}$/.test(value);

/** The ids, numbers and choices of an input. Free text, file names included, could quote a document and is left out. */
function detailsOf({ kind }: Audit, input: object): AuditDetails {
  return pickBy(input as AuditDetails, (value, name) => {
    if (name === "projectId") return false;
    if (NAMES_AN_ID.test(name)) return [value].flat().every(isWord);
    if (kind === "view") return false;
    return (
      value === null || ["number", "boolean"].includes(typeof value) || (NAMES_A_CHOICE.test(name) && isWord(value))
    );
  }) as AuditDetails;
}

async function describe({ userId, key }: Actor): Promise<string> {
  if (key) return `API key “${key.name}”`;
  if (userId === null) return "The command line";
  const { name, email } = await db().user.findUniqueOrThrow({ where: { id: userId } });
  return `${name} <${email}>`;
}

/** A page asks for one document in many requests, and a program may ask for one result over and over. */
const lately = onePerProcess("audit", () => new LRUCache<string, true>({ max: 50_000, ttl: 10 * 60_000 }));

type Event = Audit & {
  /** `name` stands for someone who has no account. */
  actor: Actor | { name: string; address?: string };
  project?: { id: string; name: string };
  input?: object;
  refused?: boolean;
  /** Whether equal events within ten minutes count as one, as views do. */
  merges?: boolean;
};

export const projectNamed = (id: string) =>
  db().project.findUnique({ where: { id }, select: { id: true, name: true } });

/** Adds an entry to the audit log. What it tells of has happened already, so a failure to write it is only logged. */
export async function recordEvent({ actor, project, input = {}, merges, ...event }: Event): Promise<void> {
  const entry = { ...event, address: actor.address, projectId: project?.id, details: detailsOf(event, input) };
  const key = (merges || event.kind === "view") && hashValue([actor, entry]);
  if (key && lately.has(key)) return;
  if (key) lately.set(key, true);
  try {
    const who = "userId" in actor ? await describe(actor) : actor.name;
    await db().auditEvent.create({ data: { ...entry, actor: who, project: project?.name } });
  } catch (err) {
    if (key) lately.delete(key);
    log.error({ err, actor, entry }, "An entry could not be added to the audit log");
  }
}
