"use client";

import { Download, RotateCw, Trash2 } from "lucide-react";
import { useRouter } from "next/navigation";
import { useState } from "react";
import { call, type ResultOf } from "@/components/call";
import { Button, LinkButton } from "@/components/ui/button";
import { Card } from "@/components/ui/card";
import { Notice } from "@/components/ui/notice";
import { PageHeader } from "@/components/ui/page-header";
import { Pager } from "@/components/ui/pager";
import { Segmented } from "@/components/ui/segmented";
import { Time } from "@/components/ui/time";
import { useAction } from "@/components/use-action";
import { useCall } from "@/components/use-call";
import { formatCount, formatMoney } from "@/lib/format";
import { AssignSelect } from "./assign-select";
import { OUTCOME_NAMES, OUTCOMES, OutcomeBar, ReviewButton } from "./outcomes";
import { ResultTable } from "./result-table";

const VIEWS = [
  { value: "all", label: "All" },
  { value: "waiting", label: "To review" },
  { value: "failed", label: "Failed" },
] as const;

interface BatchViewProps {
  projectId: string;
  batchId: string;
  can: { label: boolean; tune: boolean };
  first: ResultOf<"getBatch">;
  pageSize: number;
}

export function BatchView({ can, first, pageSize, ...ids }: BatchViewProps) {
  const { projectId, batchId } = ids;
  const router = useRouter();
  const { act } = useAction();
  const [view, setView] = useState<{ show: (typeof VIEWS)[number]["value"]; offset: number }>({
    show: "all",
    offset: 0,
  });
  const {
    data = first,
    error,
    mutate,
  } = useCall(
    "getBatch",
    { ...ids, ...view, limit: pageSize },
    {
      keepPreviousData: true,
      dedupingInterval: 0,
      refreshInterval: (latest) => (latest?.summary.queued === 0 ? 10_000 : 700),
    },
  );
  const { summary: batch, results, schema } = data;
  const home = `/projects/${projectId}/process`;

  function remove() {
    if (
      !confirm("Delete this batch with its files, results and reviews? Only documents that were kept for tuning stay.")
    )
      return;
    act(() => call("deleteBatch", ids).then(() => router.push(home)));
  }

  return (
    <>
      <PageHeader
        title={`Batch of ${formatCount(batch.documents, "document")}`}
        back={{ href: home, label: "Process documents" }}
        description={
          <>
            <Time value={batch.createdAt} /> · {batch.sender} · Config {batch.config} ·{" "}
            {formatCount(batch.pages, "page")} · Cost: {formatMoney(batch.cost)}
          </>
        }
        actions={
          <>
            {can.tune && (
              <Button variant="ghost" aria-label="Delete this batch" title="Delete this batch" onClick={remove}>
                <Trash2 aria-hidden />
              </Button>
            )}
            {["JSON", "CSV", "XLSX"].map((format) => (
              <LinkButton
                key={format}
                download
                href={`/api/projects/${projectId}/batches/${batchId}/download?format=${format.toLowerCase()}`}
              >
                <Download aria-hidden />
                {format}
              </LinkButton>
            ))}
            {can.label && batch.waiting > 0 && <AssignSelect ids={ids} onAssigned={() => mutate()} />}
            {can.label && <ReviewButton {...ids} waiting={batch.waiting} />}
          </>
        }
      />
      {error && (
        <Notice tone="wrong" className="mb-4">
          {error.message}
        </Notice>
      )}
      <Card flush>
        <div className="border-b p-4">
          <OutcomeBar batch={batch} />
          <div className="mt-3 flex flex-wrap items-center justify-between gap-3">
            <p role="status" className="flex flex-wrap gap-x-5 text-[13px]">
              {OUTCOME_NAMES.filter((name) => batch[name] > 0).map((name) => (
                <span key={name} className="flex items-center gap-1.5">
                  <span className={`size-2 rounded-full ${OUTCOMES[name].fill}`} />
                  {`${batch[name]} ${OUTCOMES[name].label.toLowerCase()} `}
                </span>
              ))}
            </p>
            {can.tune && batch.failed > 0 && (
              <Button
                size="sm"
                className="ml-auto"
                onClick={() => act(() => call("retryBatch", ids).then(() => mutate()))}
              >
                <RotateCw aria-hidden />
                Try the failed again
              </Button>
            )}
            <Segmented
              label="Show"
              options={VIEWS}
              value={view.show}
              onChange={(show) => setView({ show, offset: 0 })}
            />
          </div>
        </div>
        <ResultTable projectId={projectId} schema={schema} results={results} canReview={can.label} />
        <Pager
          page={view.offset / pageSize + 1}
          pages={Math.ceil(batch[view.show === "all" ? "documents" : view.show] / pageSize)}
          onChange={(page) => setView({ ...view, offset: (page - 1) * pageSize })}
        />
      </Card>
    </>
  );
}
