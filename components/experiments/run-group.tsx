import { sortBy, uniq } from "es-toolkit";
import Link from "next/link";
import { Card } from "@/components/ui/card";
import { Table, Td, Th } from "@/components/ui/table";
import { formatAuc, formatPageCost, formatPercent } from "@/lib/format";
import { KNOWLEDGE } from "@/lib/optimizer/conditions";
import type { Condition, RunGroup } from "@/lib/server/experiments/across-runs";

function Conditions({
  projectId,
  caption,
  conditions,
}: {
  projectId: string;
  /** The question that an experiment asks. Plain repeats have none, and show no research figures. */
  caption?: string;
  conditions: Condition[];
}) {
  const isAgent = conditions[0].knowledge !== null;
  return (
    <Table className="table-fixed">
      {caption && <caption className="px-4 pt-3 text-left font-medium">{caption}</caption>}
      <thead>
        <tr>
          <Th className="w-1/6">{isAgent ? "Agent's model" : "Optimizer"}</Th>
          <Th className="w-1/6">{isAgent ? "It may read" : <span className="sr-only">It may read</span>}</Th>
          <Th numeric>Finished</Th>
          <Th numeric>Best run</Th>
          {caption && (
            <Th numeric title="AUC-50-Calibrated: the mean gain in test accuracy over 50 iterations, in points">
              AUC-50
            </Th>
          )}
          <Th numeric>Its test accuracy</Th>
          <Th numeric className="w-32">
            Per 1,000 pages
          </Th>
          <Th numeric className="w-40">
            All runs, mean ± SD
          </Th>
        </tr>
      </thead>
      <tbody>
        {conditions.map(({ id, optimizer, knowledge, runs, finished, leader, spread }) => (
          <tr key={id}>
            <Td className="truncate">{optimizer}</Td>
            <Td>{knowledge && KNOWLEDGE[knowledge].label}</Td>
            <Td numeric>
              {finished} of {runs}
            </Td>
            <Td numeric>
              {leader ? (
                <Link className="link" href={`/projects/${projectId}/runs/${leader.id}`}>
                  Run {leader.number}
                </Link>
              ) : (
                "–"
              )}
            </Td>
            {caption && <Td numeric>{formatAuc(leader?.auc)}</Td>}
            <Td numeric className="font-medium">
              {formatPercent(leader?.peak)}
            </Td>
            <Td numeric>{leader ? formatPageCost(leader.costPerPage) : "–"}</Td>
            <Td numeric>
              {formatPercent(spread?.mean)}
              {spread?.deviation != null && ` ± ${(spread.deviation * 100).toFixed(1)}`}
            </Td>
          </tr>
        ))}
      </tbody>
    </Table>
  );
}

/** An experiment as one table for the agent's model and one for what it may read, or the spread of plain repeats. */
export function RunGroupCard({
  projectId,
  group: { experiment, snapshot, numbers, conditions },
}: {
  projectId: string;
  group: RunGroup;
}) {
  const models = uniq(conditions.map(({ optimizer }) => optimizer));
  const known = Object.keys(KNOWLEDGE).filter((name) => conditions.some(({ knowledge }) => knowledge === name));
  const runs = experiment === null ? numbers.join(", ") : `${numbers[0]} to ${numbers.at(-1)}`;
  return (
    <Card
      flush
      title={conditions.length > 1 ? `Experiment ${experiment}` : "Spread over repeats"}
      description={`Runs ${runs}, on snapshot ${snapshot}. The best run of each row is chosen on the tuning set.`}
    >
      <div className="divide-y">
        {conditions.length === 1 && <Conditions projectId={projectId} conditions={conditions} />}
        {models.length > 1 && (
          <Conditions
            projectId={projectId}
            caption="Does the agent's model matter?"
            conditions={conditions.filter(({ knowledge }) => knowledge === known[0])}
          />
        )}
        {known.length > 1 && (
          <Conditions
            projectId={projectId}
            caption="Do skills and source access matter?"
            conditions={sortBy(conditions, [({ optimizer }) => models.indexOf(optimizer)])}
          />
        )}
      </div>
    </Card>
  );
}
