"use client";

import Link from "next/link";
import { useState } from "react";
import type { ResultOf } from "@/components/call";
import { Card } from "@/components/ui/card";
import { Pager } from "@/components/ui/pager";
import { Table, Td, Th } from "@/components/ui/table";
import { Time } from "@/components/ui/time";
import { useCall } from "@/components/use-call";
import { formatMoney } from "@/lib/format";
import { OUTCOME_NAMES, OUTCOMES, OutcomeBar, ReviewButton } from "./outcomes";
import { QueueFigures } from "./queue-figures";

const PAGE = 10;

export function BatchList({
  projectId,
  first,
  canReview,
}: {
  projectId: string;
  first: ResultOf<"listBatches">;
  canReview: boolean;
}) {
  const [offset, setOffset] = useState(0);
  const { data: { batches, total, waiting } = first } = useCall(
    "listBatches",
    { projectId, offset, limit: PAGE },
    { refreshInterval: 2000, keepPreviousData: true },
  );
  const hasRejected = batches.some(({ rejected }) => rejected > 0);
  const counted = OUTCOME_NAMES.filter((name) => name !== "queued" && (name !== "rejected" || hasRejected));
  return (
    <Card flush title="Batches" actions={canReview && <ReviewButton projectId={projectId} waiting={waiting} />}>
      <QueueFigures projectId={projectId} />
      <Table aria-label="Batches">
        <thead>
          <tr>
            <Th>Sent</Th>
            <Th>By</Th>
            <Th numeric>Config</Th>
            <Th numeric>Documents</Th>
            <Th className="w-1/6">Progress</Th>
            {counted.map((name) => (
              <Th key={name} numeric>
                {OUTCOMES[name].label}
              </Th>
            ))}
            <Th numeric>Cost</Th>
          </tr>
        </thead>
        <tbody>
          {batches.map((batch) => (
            <tr key={batch.id}>
              <Td>
                <Link href={`/projects/${projectId}/process/${batch.id}`} prefetch={false} className="link">
                  <Time value={batch.createdAt} />
                </Link>
              </Td>
              <Td className="max-w-40 truncate">{batch.sender}</Td>
              <Td numeric>{batch.config}</Td>
              <Td numeric>{batch.documents}</Td>
              <Td>
                <OutcomeBar batch={batch} />
              </Td>
              {counted.map((name) => (
                <Td key={name} numeric className={batch[name] ? undefined : "text-muted"}>
                  {batch[name]}
                </Td>
              ))}
              <Td numeric>{formatMoney(batch.cost)}</Td>
            </tr>
          ))}
        </tbody>
      </Table>
      <Pager
        page={offset / PAGE + 1}
        pages={Math.ceil(total / PAGE)}
        onChange={(page) => setOffset((page - 1) * PAGE)}
      />
    </Card>
  );
}
