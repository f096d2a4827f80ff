"use client";

import { Plus } from "lucide-react";
import { useRouter } from "next/navigation";
import { useState } from "react";
import { call } from "@/components/call";
import { Button } from "@/components/ui/button";
import { Dialog } from "@/components/ui/dialog";
import { Input } from "@/components/ui/field";
import { submitTo } from "@/components/ui/form";
import { useAction } from "@/components/use-action";

export function NewProject() {
  const router = useRouter();
  const { busy, act } = useAction();
  const [name, setName] = useState("");
  const create = async () => router.push(`/projects/${(await call("createProject", { name })).id}`);
  const trigger = (
    <Button variant="primary">
      <Plus aria-hidden /> New project
    </Button>
  );
  return (
    <Dialog title="New project" description="One project for each kind of document that you read." trigger={trigger}>
      <form className="flex flex-col items-end gap-4" onSubmit={submitTo(() => act(create))}>
        <Input
          label="Name"
          className="w-full"
          placeholder="Supplier invoices"
          required
          autoFocus
          maxLength={120}
          value={name}
          onChange={(event) => setName(event.target.value)}
        />
        <Button type="submit" variant="primary" busy={busy}>
          Create project
        </Button>
      </form>
    </Dialog>
  );
}

export function LoadSample() {
  const router = useRouter();
  const { busy, act } = useAction();
  const load = async () => router.push(`/projects/${(await call("loadSampleProject", {})).id}`);
  return (
    <Button busy={busy} onClick={() => act(load)}>
      Load the sample project
    </Button>
  );
}
