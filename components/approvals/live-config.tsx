"use client";

import { History, Undo2 } from "lucide-react";
import Link from "next/link";
import { useState } from "react";
import { call, type ResultOf } from "@/components/call";
import { Button } from "@/components/ui/button";
import { Dialog } from "@/components/ui/dialog";
import { Time } from "@/components/ui/time";
import { CheckList } from "./check-list";
import { DecisionForm } from "./decision-form";

type Approvals = ResultOf<"listApprovals">;
type Props = { projectId: string; approvals: Approvals };

/** "Config 7, approved by Kim on 3 May". */
export function ApprovalLine({ projectId, approval }: { projectId: string; approval: Approvals[number] }) {
  const { config, rollback, by, at } = approval;
  return (
    <>
      {config ? (
        <Link href={`/projects/${projectId}/configs/${config.id}`} className="link">
          Config {config.number}
        </Link>
      ) : (
        "No config"
      )}
      , {rollback ? "after a rollback" : "approved"} {by && `by ${by}`} on <Time value={at} />
    </>
  );
}

export function ApprovalHistory({ projectId, approvals }: Props) {
  const trigger = (
    <Button>
      <History aria-hidden />
      History
    </Button>
  );
  return (
    <Dialog title="What has been live" description="Newest first." size="md" trigger={trigger}>
      <ol className="divide-y">
        {approvals.map((approval) => (
          <li key={approval.number} className="py-3 first:pt-0 last:pb-0">
            <ApprovalLine projectId={projectId} approval={approval} />
            {approval.note && <p className="wrap-anywhere mt-1 whitespace-pre-wrap text-muted">“{approval.note}”</p>}
            {approval.checks.length > 0 && (
              <details className="mt-1">
                <summary className="mb-2 text-muted text-xs">The checks at that time</summary>
                <CheckList checks={approval.checks} />
              </details>
            )}
          </li>
        ))}
      </ol>
    </Dialog>
  );
}

export function RollBack({ projectId, approvals }: Props) {
  const [open, setOpen] = useState(false);
  const [live] = approvals;
  const before = approvals.find(({ number }) => number === live.previous)?.config;
  const outcome = before
    ? `New documents will be processed with config ${before.number} again.`
    : "No config was live before this one, so new documents will be refused until one is approved.";
  const trigger = (
    <Button>
      <Undo2 aria-hidden />
      Roll back…
    </Button>
  );
  return (
    <Dialog
      title="Roll back"
      description={`${outcome} Batches already sent keep their config.`}
      trigger={trigger}
      open={open}
      onOpenChange={setOpen}
    >
      <DecisionForm
        submit="Roll back"
        decide={(note) => call("rollBack", { projectId, seen: live.number, note }).then(() => setOpen(false))}
      />
    </Dialog>
  );
}
