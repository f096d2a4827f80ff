"use client";

import { Approval } from "@/components/approvals/approval";
import { call } from "@/components/call";
import { compareUrl } from "@/components/compare/compare-url";
import { Button, LinkButton } from "@/components/ui/button";
import { Card } from "@/components/ui/card";
import { Table, Td, Th } from "@/components/ui/table";
import { useAction } from "@/components/use-action";
import { formatCount, formatPercent, formatWhole } from "@/lib/format";
import type { Improvement } from "./improvement-settings";

type Side = NonNullable<NonNullable<Improvement["challenge"]>["offer"]>["live"];

const REASONS = { corrections: "Enough corrections came in", layouts: "New layouts rose" };

const outOf = (part: number, whole: number) => (whole > 0 ? `${formatWhole(part)} of ${formatWhole(whole)}` : "–");

const COLUMNS: Record<string, (side: Side) => string> = {
  "Documents automated": ({ untouched, documents }) => outOf(untouched, documents),
  "Wrong values": ({ errors, values }) => outOf(errors, values),
  "Automated values that are wrong": ({ wrong, automated }) => outOf(wrong, automated),
};
const ON_TEST_SET: typeof COLUMNS = { "Accuracy on the test set": ({ testAccuracy }) => formatPercent(testAccuracy) };

type Props = { projectId: string; challenge: Improvement["challenge"]; canDecide: boolean };

/** The config that a run made by itself, beside the live one. */
export function ChallengerOffer({ projectId, challenge, canDecide }: Props) {
  const { busy, act } = useAction();
  if (!challenge?.offer) return null;
  const { live, challenger } = challenge.offer;
  const rows = { [`Live: config ${live.number}`]: live, [`Challenger: config ${challenger.number}`]: challenger };
  const hasTest = challenger.testAccuracy !== null;
  const columns = { ...COLUMNS, ...(hasTest && ON_TEST_SET) };
  const dismiss = () => act(() => call("dismissChallenger", { projectId, challengeId: challenge.id }));
  return (
    <Card
      flush
      className="border-accent"
      title="A challenger is ready"
      description={`${REASONS[challenge.reason]}, so run ${challenge.run?.number} learned from ${formatCount(challenge.learnedFrom, "reviewed document")}. Both configs are measured here on ${formatCount(live.documents, "other")}.`}
      actions={
        <>
          {canDecide && (
            <Button variant="ghost" busy={busy} onClick={dismiss}>
              Dismiss
            </Button>
          )}
          {hasTest && (
            <LinkButton
              href={compareUrl(projectId, [live.configId, challenger.configId], challenge.snapshotId ?? undefined)}
            >
              Compare
            </LinkButton>
          )}
          <Approval projectId={projectId} configId={challenger.configId} />
        </>
      }
    >
      <Table aria-label="The challenger against the live config">
        <thead>
          <tr>
            <Th>Config</Th>
            {Object.keys(columns).map((heading) => (
              <Th key={heading} numeric>
                {heading}
              </Th>
            ))}
          </tr>
        </thead>
        <tbody>
          {Object.entries(rows).map(([title, side]) => (
            <tr key={title}>
              <Td className="font-medium">{title}</Td>
              {Object.entries(columns).map(([heading, figureOf]) => (
                <Td key={heading} numeric>
                  {figureOf(side)}
                </Td>
              ))}
            </tr>
          ))}
        </tbody>
      </Table>
    </Card>
  );
}
