"use client";

import { BadgeCheck, Radio } from "lucide-react";
import { useState } from "react";
import { toast } from "sonner";
import { call } from "@/components/call";
import { Button, LinkButton } from "@/components/ui/button";
import { Dialog } from "@/components/ui/dialog";
import { Loaded } from "@/components/ui/loaded";
import { Notice } from "@/components/ui/notice";
import { useCall } from "@/components/use-call";
import { CheckList } from "./check-list";
import { DecisionForm } from "./decision-form";

type Ids = { projectId: string; configId: string };

function Decision({ onApproved, ...ids }: Ids & { onApproved(): Promise<unknown> }) {
  return (
    <Loaded from={useCall("getApprovalChecks", ids, { dedupingInterval: 0 })}>
      {({ number, liveNumber, seen, checks, mayApprove }) => {
        const shown = (
          <>
            <p>
              New documents will be processed with config {number}
              {liveNumber === null ? "." : `, in place of config ${liveNumber}.`} You can roll this back.
            </p>
            <CheckList checks={checks} />
          </>
        );
        async function approve(note: string) {
          await call("approveConfig", { ...ids, seen, note });
          toast.success(`Config ${number} is live.`);
          await onApproved();
        }
        return mayApprove ? (
          <DecisionForm
            submit="Approve and go live"
            needsReason={checks.some(({ outcome }) => outcome === "failed")}
            decide={approve}
          >
            {shown}
          </DecisionForm>
        ) : (
          <div className="flex flex-col gap-4">
            {shown}
            <Notice>Only an admin of this project can approve it.</Notice>
          </div>
        );
      }}
    </Loaded>
  );
}

/** The way by which a config goes live: a button that opens its checks, or a link once it is live. */
export function Approval({ size, ...ids }: Ids & { size?: "sm" | "md" }) {
  const { data: approvals, mutate } = useCall("listApprovals", { projectId: ids.projectId });
  const [open, setOpen] = useState(false);
  if (approvals?.[0]?.config?.id === ids.configId) {
    return (
      <LinkButton href={`/projects/${ids.projectId}/process`} size={size} className="print:hidden">
        <Radio aria-hidden className="text-good" />
        Live: process documents
      </LinkButton>
    );
  }
  const trigger = (
    <Button variant="primary" size={size} disabled={!approvals} className="print:hidden">
      <BadgeCheck aria-hidden />
      Approve…
    </Button>
  );
  return (
    <Dialog title="Approve this config" trigger={trigger} open={open} onOpenChange={setOpen}>
      <Decision {...ids} onApproved={() => mutate().then(() => setOpen(false))} />
    </Dialog>
  );
}
