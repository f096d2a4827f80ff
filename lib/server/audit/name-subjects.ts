import { lowerCase, uniq, upperFirst } from "es-toolkit";
import { formatCount } from "@/lib/format";
import type { AuditDetails } from "@/lib/server/audit-trail";
import { db } from "@/lib/server/db";
import type { AuditEvent } from "@/lib/server/generated/client";

const detailsIn = ({ details }: AuditEvent) => Object.entries(details as AuditDetails);
const isId = (name: string) => /Id$|^document$/.test(name);

async function namesOf(ids: string[]): Promise<Map<string, string>> {
  const where = { id: { in: ids } };
  const named = { where, select: { id: true, name: true } } as const;
  const configs = await db().config.findMany({ where, select: { id: true, number: true } });
  const rows = await Promise.all([
    db().user.findMany(named),
    db().document.findMany(named),
    db().job.findMany(named),
    db().connection.findMany(named),
    configs.map(({ id, number }) => ({ id, name: `Config ${number}` })),
  ]);
  return new Map(rows.flat().map(({ id, name }) => [id, name]));
}

const nounOf = (name: string) => lowerCase(name.replace(/Ids?$/, "")).replace("job", "processed document");

/**
 * Gives each event its details in words. The log holds only ids, so a name is looked up as the log is read, and one
 * that was deleted stays deleted.
 */
export async function withSubjects(events: AuditEvent[]) {
  const single = (event: AuditEvent) =>
    detailsIn(event).map(([name, value]) =>
      Array.isArray(value) && value.length === 1 ? ([name.slice(0, -1), value[0]] as const) : ([name, value] as const),
    );
  const ids = events.flatMap(single).flatMap(([name, value]) => (isId(name) ? String(value) : []));
  const names = await namesOf(uniq(ids));
  return events.map((event) => ({
    ...event,
    at: event.at.toISOString(),
    subjects: single(event).map(([name, value]) => {
      if (Array.isArray(value)) return { text: formatCount(value.length, nounOf(name)) };
      if (!isId(name)) return { text: `${upperFirst(lowerCase(name))}: ${value ?? "none"}` };
      const id = String(value);
      return { id, text: names.get(id) ?? `${upperFirst(nounOf(name))} ${id.slice(0, 6)}` };
    }),
  }));
}
