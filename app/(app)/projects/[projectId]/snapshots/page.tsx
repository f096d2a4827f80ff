import { History } from "lucide-react";
import type { Metadata } from "next";
import Link from "next/link";
import { SPLIT_NAMES } from "@/components/documents/wording";
import { SnapshotChanges } from "@/components/snapshots/snapshot-changes";
import { Badge } from "@/components/ui/badge";
import { Card } from "@/components/ui/card";
import { EmptyState } from "@/components/ui/empty-state";
import { PageHeader } from "@/components/ui/page-header";
import { Table, Td, Th } from "@/components/ui/table";
import { Time } from "@/components/ui/time";
import { formatCount } from "@/lib/format";
import { listSnapshots } from "@/lib/server/snapshots/list-snapshots";
import { currentActor, orNotFound } from "@/lib/server/web/page";

export const metadata: Metadata = { title: "Snapshots" };

export default async function SnapshotsPage({ params }: { params: Promise<{ projectId: string }> }) {
  const { projectId } = await params;
  const snapshots = await orNotFound(listSnapshots(await currentActor(), { projectId }));
  const home = `/projects/${projectId}`;
  return (
    <>
      <PageHeader
        title="Snapshots"
        description="The confirmed labels, split and scoring rules as they stood for a run. Scores compare only within one."
        back={{ href: `${home}/documents`, label: "Documents" }}
      />
      {snapshots.length === 0 ? (
        <Card>
          <EmptyState icon={History} title="No snapshots yet">
            Start a run, and one is taken for it.
          </EmptyState>
        </Card>
      ) : (
        <div className="flex flex-col gap-4">
          <Card flush>
            <Table aria-label="Snapshots">
              <thead>
                <tr>
                  <Th>Snapshot</Th>
                  <Th>Taken</Th>
                  <Th>Runs</Th>
                  <Th numeric>{SPLIT_NAMES.eval}</Th>
                  <Th numeric>{SPLIT_NAMES.test}</Th>
                </tr>
              </thead>
              <tbody>
                {snapshots.map(({ id, number, createdAt, runs, deletedDocuments, ...sizes }) => (
                  <tr key={id}>
                    <Td className="font-medium">
                      Snapshot {number}{" "}
                      {deletedDocuments > 0 && (
                        <Badge tone="doubt">{formatCount(deletedDocuments, "document")} deleted since</Badge>
                      )}
                    </Td>
                    <Td className="text-muted">
                      <Time value={createdAt} />
                    </Td>
                    <Td className="space-x-3">
                      {runs.map((run) => (
                        <Link key={run.id} prefetch={false} className="link" href={`${home}/runs/${run.id}`}>
                          Run {run.number}
                        </Link>
                      ))}
                    </Td>
                    <Td numeric>{sizes.eval}</Td>
                    <Td numeric>{sizes.test}</Td>
                  </tr>
                ))}
              </tbody>
            </Table>
          </Card>
          <SnapshotChanges projectId={projectId} numbers={snapshots.map(({ number }) => number)} />
        </div>
      )}
    </>
  );
}
