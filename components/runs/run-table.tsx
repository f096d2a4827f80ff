import Link from "next/link";
import { Table, Td, Th } from "@/components/ui/table";
import { Time } from "@/components/ui/time";
import { formatDuration, formatPageCost, formatPercent } from "@/lib/format";
import type { RunListing } from "@/lib/server/runs/list-runs";
import { RunStatus } from "./run-status";

const OPTIMIZERS = { search: "by the search", agent: "by the agent", outside: "by an outside agent" };

export function RunTable({ projectId, runs }: { projectId: string; runs: RunListing[] }) {
  return (
    <Table>
      <thead>
        <tr>
          <Th>Run</Th>
          <Th>Status</Th>
          <Th numeric title="The test accuracy of the config that did best on the tuning set">
            Test accuracy
          </Th>
          <Th numeric className="whitespace-normal!">
            Tuning accuracy
          </Th>
          <Th numeric className="whitespace-normal!">
            Cost per 1,000 pages
          </Th>
          <Th numeric>Iterations</Th>
          <Th numeric>Took</Th>
          <Th numeric title="Only runs on the same snapshot of the labels can be compared">
            Snapshot
          </Th>
          <Th>Started</Th>
        </tr>
      </thead>
      <tbody>
        {runs.map(({ best, ...run }) => (
          <tr key={run.id} className="relative">
            <Td className="whitespace-nowrap">
              <Link
                prefetch={false}
                href={`/projects/${projectId}/runs/${run.id}`}
                className="font-medium after:absolute after:inset-0"
              >
                Run {run.number}
              </Link>
              <span className="ml-2 text-muted">{OPTIMIZERS[run.brief.optimizer]}</span>
            </Td>
            <Td>
              <RunStatus status={run.status} />
            </Td>
            <Td numeric className="font-medium">
              {best?.nested != null && <span className="mr-1.5 font-normal text-muted text-xs">cross-validated</span>}
              {formatPercent(best?.test ?? best?.nested)}
            </Td>
            <Td numeric>{formatPercent(best?.tuning.accuracy)}</Td>
            <Td numeric>{best ? formatPageCost(best.costPerPage) : "–"}</Td>
            <Td numeric>{run.iterations}</Td>
            <Td numeric>{run.milliseconds === null ? "–" : formatDuration(run.milliseconds)}</Td>
            <Td numeric>{run.snapshot}</Td>
            <Td className="text-muted">
              <Time value={run.createdAt} />
            </Td>
          </tr>
        ))}
      </tbody>
    </Table>
  );
}
