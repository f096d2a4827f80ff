"use client";

import { useState } from "react";
import type { ResultOf } from "@/components/call";
import { Button } from "@/components/ui/button";
import { Card } from "@/components/ui/card";
import { Dialog } from "@/components/ui/dialog";
import { ShownOnce } from "@/components/ui/shown-once";
import { useCall } from "@/components/use-call";
import { ConnectionForm } from "./connection-form";
import { ConnectionRow } from "./connection-row";

const SIDES = [
  {
    isDestination: false,
    title: "Sources",
    add: "Add a source",
    empty: "Add a mailbox, a bucket or a folder, and its documents are processed as they arrive.",
  },
  {
    isDestination: true,
    title: "Destinations",
    add: "Add a destination",
    empty: "Add a webhook, a bucket or a folder, and each result is sent there when it is final.",
  },
];

const SIGNING_KEY = {
  title: "The webhook's signing key",
  description: "Its receiver verifies each request with this. Copy it now: it is not shown again.",
  label: "Signing key",
};

type Props = { projectId: string; isSiteAdmin: boolean; first: ResultOf<"listConnections"> };

export function Connections({ projectId, isSiteAdmin, first }: Props) {
  const { data: connections = first, mutate } = useCall("listConnections", { projectId }, { refreshInterval: 5000 });
  const [adding, setAdding] = useState<string>();
  const [signingKey, setSigningKey] = useState<string | null>();

  function onChange(newKey?: string | null) {
    setAdding(undefined);
    setSigningKey(newKey);
    mutate();
  }

  return (
    <div className="grid items-start gap-4 xl:grid-cols-2">
      {SIDES.map(({ isDestination, title, add, empty }) => {
        const own = connections.filter((connection) => connection.isDestination === isDestination);
        const adder = (
          <Dialog
            title={add}
            open={adding === title}
            onOpenChange={(open) => setAdding(open ? title : undefined)}
            trigger={<Button size="sm">{add}</Button>}
          >
            <ConnectionForm {...{ projectId, isDestination, isSiteAdmin }} onAdded={onChange} />
          </Dialog>
        );
        return (
          <Card key={title} flush title={title} actions={adder}>
            {own.length === 0 ? (
              <p className="p-4 text-muted">{empty}</p>
            ) : (
              <ul className="divide-y">
                {own.map((connection) => (
                  <ConnectionRow key={connection.id} {...{ projectId, connection, onChange }} />
                ))}
              </ul>
            )}
          </Card>
        );
      })}
      {signingKey && <ShownOnce secret={{ ...SIGNING_KEY, value: signingKey }} onClose={() => setSigningKey(null)} />}
    </div>
  );
}
