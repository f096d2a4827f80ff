import { sumBy } from "es-toolkit";
import { Card } from "@/components/ui/card";
import { Table, Td, Th } from "@/components/ui/table";
import { formatMoney, formatWhole } from "@/lib/format";
import type { RunView } from "@/lib/server/runs/get-run";

export const PURPOSES = [
  ["agent", "The agent"],
  ["tuning", "Tuning"],
  ["test", "Test scoring"],
] as const;

export function SpendCard({ spend, limit }: { spend: NonNullable<RunView["spend"]>; limit: number }) {
  const total = (figure: "dollars" | "assumed") => sumBy(PURPOSES, ([purpose]) => spend[purpose]?.[figure] ?? 0);
  const description =
    total("assumed") > 0
      ? `${formatMoney(total("dollars"))} is known. For calls of unknown cost, ${formatMoney(total("assumed"))} more counts toward the limit of ${formatMoney(limit)}.`
      : `${formatMoney(total("dollars"))} of at most ${formatMoney(limit)}.`;
  return (
    <Card flush title="Spend" description={description}>
      <Table>
        <thead>
          <tr>
            <Th>For</Th>
            <Th numeric>Calls</Th>
            <Th numeric>Tokens</Th>
            <Th numeric>Cost</Th>
          </tr>
        </thead>
        <tbody>
          {PURPOSES.map(([purpose, label]) => {
            const { calls = 0, inputTokens = 0, outputTokens = 0, dollars = 0, assumed = 0 } = spend[purpose] ?? {};
            return (
              <tr key={purpose}>
                <Td>{label}</Td>
                <Td numeric>{formatWhole(calls)}</Td>
                <Td numeric>{formatWhole(inputTokens + outputTokens)}</Td>
                <Td numeric>
                  {assumed > 0 && dollars > 0
                    ? `${formatMoney(dollars)} and more`
                    : formatMoney(assumed > 0 ? null : dollars)}
                </Td>
              </tr>
            );
          })}
        </tbody>
      </Table>
    </Card>
  );
}
