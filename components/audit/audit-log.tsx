import { Download, ScrollText } from "lucide-react";
import Link from "next/link";
import { Fragment } from "react";
import { AddressPager } from "@/components/ui/address-pager";
import { Badge } from "@/components/ui/badge";
import { Button, LinkButton } from "@/components/ui/button";
import { Card } from "@/components/ui/card";
import { EmptyState } from "@/components/ui/empty-state";
import { Input, Select } from "@/components/ui/field";
import { PageHeader } from "@/components/ui/page-header";
import { Table, Td, Th } from "@/components/ui/table";
import { Time } from "@/components/ui/time";
import { formatCount } from "@/lib/format";
import type { listAuditEvents } from "@/lib/server/audit/list-audit-events";

type Log = Awaited<ReturnType<typeof listAuditEvents>>;
type Event = Log["events"][number];
type Filter = Record<string, string>;

const KINDS: Record<Event["kind"], string> = {
  signIn: "Sign-ins",
  access: "Access changes",
  view: "Views",
  export: "Exports",
  approval: "Approvals",
  deletion: "Deletions",
  setting: "Settings",
};

function Filters({ filter }: { filter: Filter }) {
  return (
    <form key={JSON.stringify(filter)} className="mb-4 flex flex-wrap items-end gap-3">
      <Select label="Kind" name="kind" defaultValue={filter.kind} className="w-40">
        <option value="">All</option>
        {Object.entries(KINDS).map(([kind, label]) => (
          <option key={kind} value={kind}>
            {label}
          </option>
        ))}
      </Select>
      <Input label="Person, key or IP address" name="who" defaultValue={filter.who} maxLength={254} className="w-44" />
      <Input label="Project" name="project" defaultValue={filter.project} maxLength={120} className="w-36" />
      <Input label="From (UTC)" name="from" type="date" max="9999-12-31" defaultValue={filter.from} />
      <Input label="To (UTC)" name="to" type="date" max="9999-12-31" defaultValue={filter.to} />
      <input type="hidden" name="about" value={filter.about ?? ""} />
      <Button type="submit">Filter</Button>
      {Object.keys(filter).length > 0 && (
        <LinkButton variant="ghost" href="/audit">
          Show all
        </LinkButton>
      )}
    </form>
  );
}

function EventRow({ event }: { event: Event }) {
  return (
    <tr>
      <Td className="text-muted">
        <Time value={event.at} />
      </Td>
      <Td className="wrap-break-word max-w-96">{event.actor}</Td>
      <Td>
        {event.action} {event.refused && <Badge tone="wrong">Refused</Badge>}
      </Td>
      <Td className="wrap-anywhere text-muted">
        {event.subjects.map(({ id, text }, index) => (
          <Fragment key={id ?? text}>
            {index > 0 && " · "}
            {id ? (
              <Link href={`/audit?about=${id}`} prefetch={false} className="link">
                {text}
              </Link>
            ) : (
              text
            )}
          </Fragment>
        ))}
      </Td>
      <Td className="wrap-anywhere">{event.project}</Td>
      <Td className="text-muted">{event.address}</Td>
    </tr>
  );
}

export function AuditLog({ filter, log }: { filter: Filter; log: Log }) {
  const entries = formatCount(log.total, "entry", "entries");
  return (
    <>
      <PageHeader
        title="Audit log"
        description={filter.about ? `${entries} about the item that you chose.` : `${entries}, newest first.`}
        actions={
          <LinkButton download href={`/api/audit?${new URLSearchParams(filter)}`}>
            <Download aria-hidden /> Download CSV
          </LinkButton>
        }
      />
      <Filters filter={filter} />
      <Card flush>
        {log.events.length === 0 ? (
          <EmptyState icon={ScrollText} title="No entries match">
            Widen the filter to see more.
          </EmptyState>
        ) : (
          <Table aria-label="Audit log">
            <thead>
              <tr>
                {["When", "Who", "What", "Details", "Project", "IP address"].map((heading) => (
                  <Th key={heading}>{heading}</Th>
                ))}
              </tr>
            </thead>
            <tbody>
              {log.events.map((event) => (
                <EventRow key={event.id} event={event} />
              ))}
            </tbody>
          </Table>
        )}
        <AddressPager page={log.page} pages={log.pages} />
      </Card>
    </>
  );
}
