import { Undo2 } from "lucide-react";
import { Button } from "@/components/ui/button";
import { Card } from "@/components/ui/card";
import { Table, Td } from "@/components/ui/table";
import { Time } from "@/components/ui/time";
import type { Schema } from "@/lib/schema/schema";
import type { listSchemaChanges } from "@/lib/server/projects/list-schema-changes";

export type SchemaChanges = Awaited<ReturnType<typeof listSchemaChanges>>;

/** Without `onGoBack`, the list is only read. */
export function ChangeHistory({ history, onGoBack }: { history: SchemaChanges; onGoBack?(schema: Schema): void }) {
  if (history.length === 0) return null;
  return (
    <Card
      flush
      className="mt-4"
      title="History"
      description="Going back to earlier fields brings their labels back too."
    >
      <Table className="-mt-px">
        <tbody>
          {history.map(({ number, by, at, before, changes }, index) => (
            <tr key={number}>
              <Td className="w-full">{changes.join(" ")}</Td>
              <Td className="whitespace-nowrap text-muted">{by}</Td>
              <Td className="text-muted">
                <Time value={at} />
              </Td>
              <Td numeric>
                {onGoBack && (
                  <Button size="sm" onClick={() => onGoBack(before)}>
                    <Undo2 aria-hidden />
                    {index === 0 ? "Undo" : "Undo back to here"}
                  </Button>
                )}
              </Td>
            </tr>
          ))}
        </tbody>
      </Table>
    </Card>
  );
}
