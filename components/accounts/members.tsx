"use client";

import { Link2 } from "lucide-react";
import { useState } from "react";
import { call, type ResultOf } from "@/components/call";
import { Badge } from "@/components/ui/badge";
import { Button } from "@/components/ui/button";
import { Card } from "@/components/ui/card";
import { Select } from "@/components/ui/field";
import { PageHeader } from "@/components/ui/page-header";
import { type Secret, ShownOnce } from "@/components/ui/shown-once";
import { Table, Td, Th } from "@/components/ui/table";
import { Time } from "@/components/ui/time";
import { useAction } from "@/components/use-action";
import { ConfirmLoss, type Loss } from "./confirm-loss";
import { ROLES, type Role } from "./roles";

const roleOptions = Object.entries(ROLES).map(([role, { label }]) => (
  <option key={role} value={role}>
    {label}
  </option>
));

function Invite({ projectId }: { projectId: string }) {
  const { act, busy } = useAction();
  const [role, setRole] = useState<Role>("labeller");
  const [secret, setSecret] = useState<Secret>();
  async function invite() {
    const { link } = await call("inviteMember", { projectId, role });
    const onlyHere = ["127.0.0.1", "localhost"].includes(new URL(link).hostname)
      ? " It opens on this machine only: to let other machines in, start DocTune with --host 0.0.0.0."
      : "";
    const description = `Send it to one person. It works once, for 7 days, and is not shown again.${onlyHere}`;
    setSecret({ title: `Invitation as ${role}`, description, label: "Invitation link", value: link });
  }
  return (
    <Card title="Invite someone">
      <div className="flex flex-col gap-3">
        <Select
          label="Role"
          hint={ROLES[role].description}
          value={role}
          onChange={(event) => setRole(event.target.value as Role)}
        >
          {roleOptions}
        </Select>
        <Button variant="primary" busy={busy} onClick={() => act(invite)}>
          <Link2 aria-hidden />
          Create invitation link
        </Button>
      </div>
      {secret && <ShownOnce secret={secret} onClose={() => setSecret(undefined)} />}
    </Card>
  );
}

type MembersProps = ResultOf<"listMembers"> & { projectId: string; canManage: boolean; selfId: string };

export function Members({ projectId, canManage, selfId, members, invitations }: MembersProps) {
  const { act, busy } = useAction();
  const [loss, setLoss] = useState<Loss>();
  function change({ id: userId, name, role: before, keys }: MembersProps["members"][number], role: Role | null) {
    const apply = () => call("changeMember", { projectId, userId, role });
    if (role && before !== "admin") return act(apply);
    const revoked = before === "admin" ? " The invitations and API keys that they made here are revoked." : "";
    setLoss({
      title: role ? `Change ${name} to ${ROLES[role].label}?` : `Remove ${name}?`,
      description: `They can no longer ${role ? "manage" : "see"} this project. Their work stays.${revoked}`,
      verb: role ? "Change role" : "Remove member",
      keys,
      apply,
    });
  }
  return (
    <>
      <PageHeader title="Members" description="Only members, and admins of this installation, can see this project." />
      <div className="grid items-start gap-4 lg:grid-cols-[1fr_20rem]">
        <Card flush>
          <Table aria-label="Members">
            <thead>
              <tr>
                <Th>Name</Th>
                <Th className="max-md:hidden">Email</Th>
                <Th>Role</Th>
                <Th aria-label="Actions" />
              </tr>
            </thead>
            <tbody>
              {members.map((member) => {
                const { id, name, email, role } = member;
                const editable = canManage && id !== selfId;
                return (
                  <tr key={id} className="h-12">
                    <Td className="font-medium max-md:wrap-anywhere">
                      {name} {id === selfId && <Badge>You</Badge>}
                      <span className="wrap-anywhere block font-normal text-muted text-xs md:hidden">{email}</span>
                    </Td>
                    <Td className="text-muted max-md:hidden">{email}</Td>
                    <Td className="w-32 min-w-32 max-md:px-1 md:w-36">
                      {editable ? (
                        <Select
                          label={`Role of ${name}`}
                          hideLabel
                          value={role}
                          disabled={busy}
                          onChange={(event) => change(member, event.target.value as Role)}
                        >
                          {roleOptions}
                        </Select>
                      ) : (
                        ROLES[role].label
                      )}
                    </Td>
                    <Td numeric className="max-md:pl-0 md:w-28">
                      {editable && (
                        <Button size="sm" variant="ghost" onClick={() => change(member, null)}>
                          Remove
                        </Button>
                      )}
                    </Td>
                  </tr>
                );
              })}
              {invitations.map(({ id, role, madeBy, expiresAt }) => (
                <tr key={id} className="h-12 text-muted">
                  <Td>
                    Invitation{madeBy && ` by ${madeBy}`}, open until <Time value={expiresAt} />
                  </Td>
                  <Td className="max-md:hidden" />
                  <Td>{ROLES[role].label}</Td>
                  <Td numeric>
                    {canManage && (
                      <Button
                        size="sm"
                        variant="ghost"
                        onClick={() => act(() => call("withdrawInvitation", { projectId, invitationId: id }))}
                      >
                        Withdraw
                      </Button>
                    )}
                  </Td>
                </tr>
              ))}
              {members.length + invitations.length === 0 && (
                <tr>
                  <Td colSpan={4} className="py-8 text-center text-muted">
                    No members yet. Create an invitation link to bring in a colleague.
                  </Td>
                </tr>
              )}
            </tbody>
          </Table>
        </Card>
        {canManage && <Invite projectId={projectId} />}
      </div>
      {loss && <ConfirmLoss loss={loss} onClose={() => setLoss(undefined)} />}
    </>
  );
}
