import { pickBy } from "es-toolkit";
import { AuditLog } from "@/components/audit/audit-log";
import { listAuditEvents } from "@/lib/server/audit/list-audit-events";
import { currentActor, orNotFound } from "@/lib/server/web/page";

export const metadata = { title: "Audit log" };

export default async function AuditPage({ searchParams }: { searchParams: Promise<Record<string, string>> }) {
  // The form sends its empty fields too.
  const { page, ...filter } = pickBy(await searchParams, Boolean) as Record<string, string>;
  return (
    <AuditLog filter={filter} log={await orNotFound(listAuditEvents(await currentActor(), { ...filter, page }))} />
  );
}
