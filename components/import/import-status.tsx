"use client";

import { sum } from "es-toolkit";
import { useRouter } from "next/navigation";
import { call, type ResultOf } from "@/components/call";
import { LinkButton } from "@/components/ui/button";
import { Card } from "@/components/ui/card";
import { Loaded } from "@/components/ui/loaded";
import { Notice } from "@/components/ui/notice";
import { Progress } from "@/components/ui/progress";
import { useAction } from "@/components/use-action";
import { useCall } from "@/components/use-call";
import { formatCount } from "@/lib/format";
import { FileList } from "./file-list";

type Import = ResultOf<"getImport">;

const isOver = (status?: Import["status"]) => status === "finished" || status === "failed";

function headline({ status, counts }: Import, total: number): string {
  if (status === "failed") return "The import failed, and nothing was added.";
  if (status !== "finished")
    return `Reading: ${total - counts.waiting} of ${formatCount(total, "file")}. You can leave this page.`;
  const rest = [counts.skipped && `${counts.skipped} skipped`, counts.refused && `${counts.refused} not imported`];
  return `${[`${formatCount(counts.imported, "file")} imported`, ...rest.filter(Boolean)].join(", ")}.`;
}

export function ImportStatus({
  projectId,
  importId,
  thenRun,
}: {
  projectId: string;
  importId: string;
  thenRun: boolean;
}) {
  const router = useRouter();
  const { act } = useAction();
  const home = `/projects/${projectId}`;
  const runAgain = async () => router.replace(`${home}/runs/${(await call("runAgain", { projectId })).id}`);
  const result = useCall(
    "getImport",
    { projectId, importId },
    {
      refreshInterval: (latest) => (isOver(latest?.status) ? 0 : 400),
      refreshWhenHidden: true,
      dedupingInterval: 0,
      onSuccess({ status, counts }) {
        if (thenRun && status === "finished" && counts.refused === 0) act(runAgain);
      },
    },
  );

  return (
    <Loaded from={result}>
      {(found) => {
        const { status, counts, notes, files } = found;
        const total = sum(Object.values(counts));
        return (
          <Card flush>
            <div className="flex flex-col gap-3 p-4">
              <div className="flex min-h-8 flex-wrap items-center gap-2">
                <p role="status" className="mr-auto font-medium">
                  {headline(found, total)}
                </p>
                {isOver(status) && (
                  <>
                    <LinkButton href={`${home}/import`}>Add more</LinkButton>
                    <LinkButton href={`${home}/documents`}>See the documents</LinkButton>
                    <LinkButton href={home} variant="primary">
                      Next step
                    </LinkButton>
                  </>
                )}
              </div>
              {!isOver(status) && <Progress label="Import" value={total - counts.waiting} max={total} />}
              {thenRun && status === "finished" && counts.refused > 0 && (
                <Notice tone="doubt">No run was started, because some files were not imported.</Notice>
              )}
              {notes.map((note) => (
                <Notice key={note} tone={status === "failed" ? "wrong" : "doubt"}>
                  {note}
                </Notice>
              ))}
            </div>
            {status !== "failed" && <FileList files={files} total={total} />}
          </Card>
        );
      }}
    </Loaded>
  );
}
