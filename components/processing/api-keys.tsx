"use client";

import { useState } from "react";
import { call, type ResultOf } from "@/components/call";
import { Button } from "@/components/ui/button";
import { Card } from "@/components/ui/card";
import { Input } from "@/components/ui/field";
import { submitTo } from "@/components/ui/form";
import { type Secret, ShownOnce } from "@/components/ui/shown-once";
import { Table, Td, Th } from "@/components/ui/table";
import { Time } from "@/components/ui/time";
import { useAction } from "@/components/use-action";

export function ApiKeys({ projectId, keys }: { projectId: string; keys: ResultOf<"listApiKeys"> }) {
  const { act, busy } = useAction();
  const [name, setName] = useState("");
  const [secret, setSecret] = useState<Secret>();
  async function create() {
    const { key } = await call("createApiKey", { projectId, name });
    setSecret({ title: name, description: "Copy the key now. It is not shown again.", label: "API key", value: key });
    setName("");
  }
  return (
    <Card flush title="Keys" description="A key can send, read and delete this project's batches, and nothing else.">
      <form className="flex items-end gap-2 p-4" onSubmit={submitTo(() => act(create))}>
        <Input
          label="Name of a new key"
          placeholder="The program that will use it"
          required
          className="flex-1"
          value={name}
          onChange={(event) => setName(event.target.value)}
        />
        <Button type="submit" variant="primary" busy={busy}>
          Create key
        </Button>
      </form>
      {keys.length > 0 && (
        <Table aria-label="Keys">
          <thead>
            <tr>
              <Th>Name</Th>
              <Th>Ends in</Th>
              <Th>Made by</Th>
              <Th>Last used</Th>
              <Th aria-label="Actions" />
            </tr>
          </thead>
          <tbody>
            {keys.map(({ id: keyId, name, ending, madeBy, lastUsedAt }) => (
              <tr key={keyId}>
                <Td className="font-medium">{name}</Td>
                <Td className="font-mono text-muted">{ending}</Td>
                <Td className="text-muted">{madeBy ?? "Unknown"}</Td>
                <Td className="text-muted">{lastUsedAt ? <Time value={lastUsedAt} /> : "Never"}</Td>
                <Td numeric>
                  <Button
                    size="sm"
                    variant="danger"
                    onClick={() =>
                      confirm(`Revoke ${name}? Programs that use it stop working.`) &&
                      act(() => call("revokeApiKey", { projectId, keyId }))
                    }
                  >
                    Revoke
                  </Button>
                </Td>
              </tr>
            ))}
          </tbody>
        </Table>
      )}
      {secret && <ShownOnce secret={secret} onClose={() => setSecret(undefined)} />}
    </Card>
  );
}
