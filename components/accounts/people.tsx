"use client";

import { useState } from "react";
import { call, type ResultOf } from "@/components/call";
import { Badge } from "@/components/ui/badge";
import { Button } from "@/components/ui/button";
import { Card } from "@/components/ui/card";
import { PageHeader } from "@/components/ui/page-header";
import { type Secret, ShownOnce } from "@/components/ui/shown-once";
import { Table, Td, Th } from "@/components/ui/table";
import { useAction } from "@/components/use-action";
import { formatCount } from "@/lib/format";
import { ConfirmLoss, type Loss } from "./confirm-loss";

function waysInWords({ hasPassword, hasCodes, hasSso }: Record<"hasPassword" | "hasCodes" | "hasSso", boolean>) {
  const password = hasCodes ? "Password and code" : "Password";
  return [hasPassword && password, hasSso && "Single sign-on"].filter(Boolean).join(" · ");
}

export function People({ people, selfId }: { people: ResultOf<"listPeople">; selfId: string }) {
  const { act } = useAction();
  const [secret, setSecret] = useState<Secret>();
  const [loss, setLoss] = useState<Loss>();
  function setAdmin(userId: string, name: string, isAdmin: boolean) {
    const apply = () => call("setAdmin", { userId, isAdmin });
    if (isAdmin) return act(apply);
    const description =
      "They keep only the projects that they are a member of. The links and API keys that they made are revoked, except in projects of which they are an admin.";
    setLoss({ title: `Remove ${name} as admin?`, description, keys: [], verb: "Remove as admin", apply });
  }
  function deactivate(userId: string, name: string, keys: string[]) {
    const description =
      "They are signed out and cannot sign in. The links and API keys that they made are revoked. Their work stays.";
    const apply = () => call("deactivateAccount", { userId });
    setLoss({ title: `Deactivate ${name}?`, description, keys, verb: "Deactivate account", apply });
  }
  function turnOffCodes(userId: string, name: string) {
    const description = "Their password alone will sign them in. Make sure that it is they who asked for this.";
    const apply = () => call("turnOffCodes", { userId });
    setLoss({ title: `Turn off one-time codes for ${name}?`, description, keys: [], verb: "Turn off codes", apply });
  }
  async function resetPassword(userId: string, name: string) {
    const { link } = await call("createPasswordLink", { userId });
    const description = "Whoever opens this link chooses the account's password. It works once, for a day.";
    setSecret({ title: `New password for ${name}`, description, label: "Password link", value: link });
  }
  return (
    <>
      <PageHeader
        title="People"
        description="Everyone with an account. Invite new people from a project's Members tab."
      />
      <Card flush>
        <Table aria-label="People">
          <thead>
            <tr>
              <Th>Name</Th>
              <Th>Email</Th>
              <Th>Signs in with</Th>
              <Th numeric>Member of</Th>
              <Th aria-label="Actions" />
            </tr>
          </thead>
          <tbody>
            {people.map(({ id: userId, name, email, isAdmin, isActive, projects, keys, ...ways }) => (
              <tr key={userId} className="h-12">
                <Td className="font-medium">
                  {name} {isAdmin && <Badge tone="accent">Admin</Badge>} {userId === selfId && <Badge>You</Badge>}
                  {!isActive && <Badge tone="doubt">Deactivated</Badge>}
                </Td>
                <Td className="text-muted">{email}</Td>
                <Td className="text-muted">{waysInWords(ways)}</Td>
                <Td numeric>{formatCount(projects, "project")}</Td>
                <Td numeric className="space-x-2">
                  {userId !== selfId && (
                    <Button size="sm" onClick={() => act(() => resetPassword(userId, name))}>
                      {isActive ? "Reset password" : "Reactivate"}
                    </Button>
                  )}
                  {userId !== selfId && isActive && (
                    <>
                      {ways.hasCodes && (
                        <Button size="sm" onClick={() => turnOffCodes(userId, name)}>
                          Turn off codes
                        </Button>
                      )}
                      <Button size="sm" onClick={() => setAdmin(userId, name, !isAdmin)}>
                        {isAdmin ? "Remove as admin" : "Make admin"}
                      </Button>
                      <Button size="sm" variant="danger" onClick={() => deactivate(userId, name, keys)}>
                        Deactivate
                      </Button>
                    </>
                  )}
                </Td>
              </tr>
            ))}
          </tbody>
        </Table>
      </Card>
      {loss && <ConfirmLoss loss={loss} onClose={() => setLoss(undefined)} />}
      {secret && <ShownOnce secret={secret} onClose={() => setSecret(undefined)} />}
    </>
  );
}
