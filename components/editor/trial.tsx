"use client";

import { FlaskConical } from "lucide-react";
import { useState } from "react";
import { call, type ResultOf } from "@/components/call";
import { OutcomeBadge, placeOf, ValueText } from "@/components/evaluations/outcome";
import { Button } from "@/components/ui/button";
import { Card } from "@/components/ui/card";
import { Select } from "@/components/ui/field";
import { submitTo } from "@/components/ui/form";
import { Loaded } from "@/components/ui/loaded";
import { Notice } from "@/components/ui/notice";
import { useAction } from "@/components/use-action";
import { useCall } from "@/components/use-call";
import { DocumentViewer, type Mark } from "@/components/viewer/document-viewer";
import { fileNameOf } from "@/lib/exchange/file-names";
import { formatCount, formatDuration, formatMoney } from "@/lib/format";

type Tried = ResultOf<"tryConfig"> & { documentId: string; yaml: string };

const sureness = (confidence?: number) => (confidence === undefined ? "" : `${Math.round(100 * confidence)}% sure`);

function Result({
  projectId,
  tried: { cells, prediction, documentId, isLabelled },
}: {
  projectId: string;
  tried: Tried;
}) {
  const marks = cells.flatMap((cell): Mark[] => {
    const { page, box } = prediction.details[cell.actualAt ?? ""] ?? {};
    const tone = !isLabelled ? "accent" : cell.outcome === "right" ? "good" : "wrong";
    return page && box ? [{ page, box, label: placeOf(cell), tone }] : [];
  });
  return (
    <>
      <p role="status" className="px-4 pb-3 text-[13px]">
        {isLabelled
          ? `${cells.filter(({ outcome }) => outcome === "right").length} of ${formatCount(cells.length, "value")} right`
          : "This document has no label, so check the values against the page"}
        <span className="text-muted">
          {" "}
          · {formatMoney(prediction.cost)} · {formatDuration(prediction.milliseconds)}
        </span>
      </p>
      {prediction.failure && (
        <Notice tone="wrong" className="mx-4 mb-3">
          {prediction.failure}
        </Notice>
      )}
      {/* biome-ignore lint/a11y/noNoninteractiveTabindex: what scrolls must be reachable by keyboard */}
      <ul tabIndex={0} aria-label="Values" className="max-h-72 divide-y overflow-y-auto border-t text-[13px]">
        {cells.map((cell) => (
          <li
            key={`${cell.expectedAt} ${cell.actualAt}`}
            className="grid grid-cols-[2fr_3fr_5.5rem] items-start justify-items-start gap-2 px-4 py-1.5"
          >
            <span className="wrap-anywhere text-muted">{placeOf(cell)}</span>
            <span>
              <ValueText value={cell.actual} />
              {cell.outcome !== "right" && (
                <span className="block text-muted text-xs">
                  Expected <ValueText value={cell.expected} />
                </span>
              )}
            </span>
            {isLabelled ? (
              <OutcomeBadge outcome={cell.outcome} credit={cell.credit} />
            ) : (
              <span className="text-muted text-xs">
                {sureness(prediction.details[cell.actualAt ?? ""]?.confidence)}
              </span>
            )}
          </li>
        ))}
      </ul>
      {prediction.pages > 0 && (
        <DocumentViewer
          key={documentId}
          projectId={projectId}
          documentId={documentId}
          pages={prediction.pages}
          marks={marks}
          className="h-[28rem] border-t"
        />
      )}
    </>
  );
}

type TrialProps = { projectId: string; yaml: string; spendLimit?: number; isValid: boolean };

export function Trial({ projectId, yaml, spendLimit, isValid }: TrialProps) {
  const [tried, setTried] = useState<Tried>();
  const { busy, act } = useAction();
  const tryOn = (documentId: string) =>
    act(async () =>
      setTried({ ...(await call("tryConfig", { projectId, documentId, yaml, spendLimit })), documentId, yaml }),
    );
  return (
    <Card
      flush
      title="Try it on one document"
      description="From the tuning set. A config that learns does so from the others."
    >
      <Loaded from={useCall("listTrialDocuments", { projectId })}>
        {(documents) =>
          documents.length === 0 ? (
            <p className="p-4 text-muted">Add a document to the tuning set first.</p>
          ) : (
            <form className="flex gap-2 p-4" onSubmit={submitTo(({ all }) => tryOn(all("document")[0]))}>
              <Select name="document" label="Document" hideLabel className="flex-1">
                {documents.map(({ id, name, progress }) => (
                  <option key={id} value={id}>
                    {fileNameOf(name)}
                    {progress === "unlabelled" && " (no label)"}
                  </option>
                ))}
              </Select>
              <Button type="submit" busy={busy} disabled={!isValid}>
                {!busy && <FlaskConical aria-hidden />} Try it
              </Button>
            </form>
          )
        }
      </Loaded>
      {tried && tried.yaml !== yaml && (
        <p className="px-4 pb-2 text-doubt text-xs">The config has changed since this trial.</p>
      )}
      {tried && <Result projectId={projectId} tried={tried} />}
    </Card>
  );
}
