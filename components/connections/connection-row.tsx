import { useState } from "react";
import { call, type ResultOf } from "@/components/call";
import { Button } from "@/components/ui/button";
import { Dialog } from "@/components/ui/dialog";
import { Input } from "@/components/ui/field";
import { submitTo } from "@/components/ui/form";
import { Time } from "@/components/ui/time";
import { useAction } from "@/components/use-action";
import { formatCount } from "@/lib/format";
import type { Settings } from "@/lib/server/connections/settings";
import { DeliveryLog } from "./delivery-log";
import { KINDS } from "./kinds";

type Connection = ResultOf<"listConnections">[number];

function addressOf(settings: Settings): string {
  if ("path" in settings) return settings.path;
  if ("host" in settings) return `${settings.mailbox} of ${settings.user} at ${settings.host}`;
  return "prefix" in settings ? `${settings.url.replace(/\/$/, "")}/${settings.prefix}` : settings.url;
}

function Status({ problem, undelivered, checkedAt }: Connection) {
  const trouble = undelivered > 0 ? `${formatCount(undelivered, "event has", "events have")} not arrived.` : problem;
  if (trouble) return <p className="text-wrong text-xs">{trouble}</p>;
  return (
    checkedAt && (
      <p className="text-muted text-xs">
        Last looked at <Time value={checkedAt} />
      </p>
    )
  );
}

type Props = { projectId: string; connection: Connection; onChange(signingKey?: string | null): void };

export function ConnectionRow({ projectId, connection, onChange }: Props) {
  const { id: connectionId, name, settings, addedBy, isDestination } = connection;
  const { label, secret, isFolder } = KINDS[settings.kind];
  const [isChanging, setChanging] = useState(false);
  const { act, busy } = useAction();

  const changeSecret = submitTo(({ text }) =>
    act(async () => {
      const { signingKey } = await call("changeSecret", { projectId, connectionId, secret: text("secret") ?? "" });
      setChanging(false);
      onChange(signingKey);
    }),
  );
  const loss = isDestination
    ? "Events that have not arrived are dropped."
    : "If it is added again, all that it holds is processed again.";
  const remove = () =>
    confirm(`Remove ${name}? ${loss}`) &&
    act(() => call("removeConnection", { projectId, connectionId }).then(() => onChange()));

  return (
    <li className="flex flex-wrap items-center gap-2 px-4 py-3">
      <div className="min-w-0 flex-1 basis-64">
        <p className="font-medium">{name}</p>
        <p className="truncate text-muted text-xs">
          {label} · {addressOf(settings)} · added by {addedBy}
        </p>
        <Status {...connection} />
      </div>
      {isDestination && (
        <Dialog size="lg" title={`Deliveries to ${name}`} trigger={<Button size="sm">Deliveries</Button>}>
          <DeliveryLog projectId={projectId} connectionId={connectionId} />
        </Dialog>
      )}
      {!isFolder && (
        <Dialog
          title={`A new secret for ${name}`}
          description={secret ? undefined : "The present signing key stops working at once."}
          open={isChanging}
          onOpenChange={setChanging}
          trigger={<Button size="sm">Change secret</Button>}
        >
          <form className="flex items-end justify-end gap-2" onSubmit={changeSecret}>
            {secret && (
              <Input
                label={secret}
                name="secret"
                type="password"
                autoComplete="new-password"
                required
                className="flex-1"
              />
            )}
            <Button type="submit" variant="primary" busy={busy}>
              {secret ? "Save" : "Make a new key"}
            </Button>
          </form>
        </Dialog>
      )}
      <Button size="sm" variant="danger" onClick={remove}>
        Remove
      </Button>
    </li>
  );
}
