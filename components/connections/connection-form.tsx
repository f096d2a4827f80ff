import { useState } from "react";
import { call } from "@/components/call";
import { Button } from "@/components/ui/button";
import { Checkbox, Input, Select } from "@/components/ui/field";
import { submitTo } from "@/components/ui/form";
import { Notice } from "@/components/ui/notice";
import { messageOf } from "@/lib/errors";
import type { ConnectionKind, Settings } from "@/lib/server/connections/settings";
import { KINDS } from "./kinds";

type Props = {
  projectId: string;
  isDestination: boolean;
  isSiteAdmin: boolean;
  onAdded(signingKey: string | null): void;
};

export function ConnectionForm({ projectId, isDestination, isSiteAdmin, onAdded }: Props) {
  const offered = Object.entries(KINDS).filter(([, each]) => Boolean(each.isDestination) === isDestination);
  const [kind, setKind] = useState(offered[0][0] as ConnectionKind);
  const [{ busy, error }, setState] = useState<{ busy?: boolean; error?: string }>({});
  const { hint, settings, secret, isFolder } = KINDS[kind];

  const add = submitTo(async ({ text, number, isTicked }) => {
    const given = settings.map(({ name, type }) => [name, (type === "number" ? number : text)(name) ?? undefined]);
    setState({ busy: true });
    await call("addConnection", {
      projectId,
      name: text("name") ?? "",
      settings: { kind, ...Object.fromEntries(given), isPrivate: isTicked("isPrivate") } as Settings,
      secret: text("secret") ?? "",
    }).then(
      ({ signingKey }) => onAdded(signingKey),
      (failure) => setState({ error: messageOf(failure) }),
    );
  });

  return (
    <form className="flex flex-col gap-3" onSubmit={add}>
      <Select label="Kind" hint={hint} value={kind} onChange={({ target }) => setKind(target.value as ConnectionKind)}>
        {offered.map(([value, { label, isFolder }]) => (
          <option key={value} value={value} disabled={isFolder && !isSiteAdmin}>
            {label}
            {isFolder && !isSiteAdmin && " (ask an admin of this installation)"}
          </option>
        ))}
      </Select>
      <Input label="Name" name="name" required maxLength={100} />
      {settings.map(({ name, label, example, usual, type }) => (
        <Input key={`${kind} ${name}`} {...{ name, label, type }} placeholder={usual ?? example} required={!usual} />
      ))}
      {secret && <Input label={secret} name="secret" type="password" autoComplete="new-password" required />}
      {isSiteAdmin && !isFolder && (
        <Checkbox
          name="isPrivate"
          label="It is on a private network"
          hint="Lets the server connect to an internal address, and without TLS."
        />
      )}
      {error && <Notice tone="wrong">{error}</Notice>}
      <Button type="submit" variant="primary" busy={busy} className="self-end">
        Add
      </Button>
    </form>
  );
}
