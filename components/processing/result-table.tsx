import clsx from "clsx";
import Link from "next/link";
import type { ResultOf } from "@/components/call";
import { Badge } from "@/components/ui/badge";
import { Table, Td, Th } from "@/components/ui/table";
import { formatCount } from "@/lib/format";
import { headingOf, textOf } from "@/lib/labels/describe";
import { isWithin, slotsUnder } from "@/lib/labels/places";
import { whyNoValues } from "@/lib/review/findings";
import { outcomeOf } from "@/lib/review/outcome";
import type { Schema } from "@/lib/schema/schema";
import { hasOwnFields, TASKS } from "@/lib/schema/tasks";
import { isJsonObject, type Json, type Scalar, toPointer, valueAt } from "@/lib/values/json";
import { OUTCOMES } from "./outcomes";

/** The table is for a glance; the downloads have every field. */
const MOST_COLUMNS = 24;

function columnsOf({ task, fields }: Schema): string[][] {
  const { key } = TASKS[task];
  if (key) return [[key]];
  return slotsUnder(fields)
    .slice(0, MOST_COLUMNS)
    .map(({ names }) => names);
}

function shortly(value: Json | undefined, { task }: Schema): string {
  if (!Array.isArray(value)) return textOf(value as Scalar);
  if (!hasOwnFields({ task })) return value.map((section) => valueAt(section, ["class"]) ?? "other").join(", ");
  return value.some(isJsonObject) ? formatCount(value.length, "row") : value.join("; ");
}

type Props = Pick<ResultOf<"getBatch">, "schema" | "results"> & { projectId: string; canReview: boolean };

export function ResultTable({ projectId, schema, results, canReview }: Props) {
  if (results.length === 0) return <p className="p-8 text-center text-muted">No documents here.</p>;
  const columns = columnsOf(schema);
  const lookups = [...new Set(results.flatMap((result) => Object.keys(result.lookups)))];
  return (
    <Table aria-label="Results" className="whitespace-nowrap">
      <thead>
        <tr>
          <Th>Document</Th>
          <Th>Status</Th>
          {lookups.map((name) => (
            <Th key={name}>Look-up: {name}</Th>
          ))}
          {columns.map((names) => (
            <Th key={toPointer(names)}>{headingOf(names)}</Th>
          ))}
        </tr>
      </thead>
      <tbody>
        {results.map((result) => {
          const { id, batchId, name, values, doubts, review, status, setAside } = result;
          const { label, tone } = OUTCOMES[outcomeOf(result)];
          return (
            <tr key={id}>
              <Td className="max-w-56 truncate" title={name}>
                {status === "done" && canReview ? (
                  <Link
                    href={`/projects/${projectId}/process/review?batch=${batchId}&job=${id}`}
                    prefetch={false}
                    className="link"
                  >
                    {name}
                  </Link>
                ) : (
                  name
                )}
              </Td>
              <Td>
                <Badge tone={tone}>{setAside ? "Set aside" : label}</Badge>
                {result.duplicateOf && <Badge className="ml-1">Likely duplicate</Badge>}
              </Td>
              {lookups.map((name) => (
                <Td key={name} title={result.lookups[name]?.text ?? undefined} className="max-w-48 truncate">
                  {result.lookups[name]?.id ?? <span className="text-muted">–</span>}
                </Td>
              ))}
              {values ? (
                columns.map((names) => {
                  const text = shortly(valueAt(values, names), schema);
                  const reasons = doubts.flatMap((doubt) =>
                    review === "waiting" && isWithin(doubt.pointer, toPointer(names)) ? doubt.reasons : [],
                  );
                  return (
                    <Td
                      key={toPointer(names)}
                      title={[text, ...reasons].join("\n")}
                      className={clsx("max-w-48 truncate", reasons.length > 0 && "bg-doubt-soft text-doubt")}
                    >
                      {text || <span className="text-muted">–</span>}
                      {reasons.length > 0 && <span className="sr-only"> (to review)</span>}
                    </Td>
                  );
                })
              ) : (
                <Td colSpan={columns.length} className="whitespace-normal text-muted">
                  {whyNoValues(result)}
                </Td>
              )}
            </tr>
          );
        })}
      </tbody>
    </Table>
  );
}
