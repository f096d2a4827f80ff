"use client";

import clsx from "clsx";
import { uniq } from "es-toolkit";
import { ChevronLeft, ChevronRight } from "lucide-react";
import Link from "next/link";
import type { ReactNode } from "react";
import { reviewUrl } from "@/components/documents/review-url";
import { Button } from "@/components/ui/button";
import { Dialog } from "@/components/ui/dialog";
import { Loaded } from "@/components/ui/loaded";
import { Notice } from "@/components/ui/notice";
import { useCall } from "@/components/use-call";
import { DocumentViewer, type Mark } from "@/components/viewer/document-viewer";
import type { Evidence } from "@/lib/documents/page";
import { formatPercent } from "@/lib/format";
import type { Cell } from "@/lib/scoring/score";
import { ComparedValue } from "./compared-value";
import { OUTCOMES, OutcomeBadge, placeOf } from "./outcome";

/** One value of one document, as one or two configs gave it. */
export type OpenValue = {
  documentId: string;
  name: string;
  answers: { label: string; evaluationId: string; cell: Cell }[];
};

const FOUND_BY: Record<Evidence["by"], string> = {
  names: "Chosen by the field's name",
  learned: "Chosen by what was learned from the labels",
  model: "Given by a language model",
  rule: "Worked out by a rule",
};

function Panel({
  label,
  tone,
  aside,
  children,
}: {
  label: string;
  tone: "good" | "wrong";
  aside?: ReactNode;
  children: ReactNode;
}) {
  return (
    <section aria-label={label} className="space-y-1.5 rounded-lg border p-3">
      <div className="flex items-center gap-2">
        <span
          className={clsx(
            "size-3 shrink-0 rounded-xs border-2",
            tone === "good" ? "border-good bg-good-soft" : "border-wrong bg-wrong-soft",
          )}
        />
        <h3 className="flex-1 font-medium text-muted text-xs">{label}</h3>
        {aside}
      </div>
      {children}
    </section>
  );
}

function Why({ evidence }: { evidence: Evidence }) {
  return (
    <div className="space-y-1.5 border-t pt-2 text-[13px]">
      <h4 className="font-medium">Why this value?</h4>
      <ul className="list-disc space-y-1 pl-4 text-muted">
        <li>
          {FOUND_BY[evidence.by]}, with {formatPercent(evidence.confidence, 0)} confidence.
        </li>
        {evidence.reasons?.map((reason) => (
          <li key={reason}>{reason}</li>
        ))}
        {evidence.flags?.map((flag) => (
          <li key={flag} className="text-doubt">
            {flag}
          </li>
        ))}
      </ul>
    </div>
  );
}

const toneOf = ({ outcome }: Cell) => (outcome === "right" ? "good" : "wrong");

function ValueOnPage({ projectId, documentId, answers }: OpenValue & { projectId: string }) {
  const { field, expected } = answers[0].cell;
  // A class or a section is a judgement of pages, not something printed on them.
  const printed = field === "class" || field === "sections" ? null : expected;
  const found = useCall("getEvidence", {
    projectId,
    documentId,
    expected: printed,
    values: answers.map(({ evaluationId, cell }) => ({ evaluationId, at: cell.actualAt })),
  });
  return (
    <Loaded from={found}>
      {({ pages, expectedPlaces, values }) => {
        const given = answers.flatMap(({ label, cell }, index): Mark[] => {
          const { page, box } = values[index].evidence ?? {};
          return page && box ? [{ page, box, label, tone: toneOf(cell) }] : [];
        });
        const marks = [
          ...given,
          ...expectedPlaces.map((place): Mark => ({ ...place, label: "Expected", tone: "good" })),
        ];
        const printedOn = uniq(expectedPlaces.map(({ page }) => page));
        return (
          <div className="grid h-full grid-cols-[minmax(0,1fr)_19rem] grid-rows-[minmax(0,1fr)] gap-4">
            <DocumentViewer
              projectId={projectId}
              documentId={documentId}
              pages={pages}
              marks={marks.map((mark, index) => ({ ...mark, reveal: index === 0 })).reverse()}
              className="rounded-lg border"
            />
            <div className="space-y-3 overflow-y-auto">
              <Panel label="Expected" tone="good">
                <ComparedValue value={expected} other={answers[0].cell.actual} />
                {printed !== null && (
                  <p className="text-muted text-xs">
                    {printedOn.length > 0
                      ? `Printed on ${printedOn.length > 1 ? "pages" : "page"} ${printedOn.join(", ")}.`
                      : "Not found in the document's text in this form."}
                  </p>
                )}
                <Link className="link text-xs" href={reviewUrl(projectId, documentId)}>
                  Check this document's label
                </Link>
              </Panel>
              {answers.map(({ label, cell }, index) => {
                const { evidence, failure } = values[index];
                return (
                  <Panel
                    key={label}
                    label={label}
                    tone={toneOf(cell)}
                    aside={<OutcomeBadge outcome={cell.outcome} credit={cell.credit} />}
                  >
                    <ComparedValue value={cell.actual} other={expected} />
                    <p className="text-muted text-xs">
                      {OUTCOMES[cell.outcome].meaning}{" "}
                      {evidence?.page
                        ? `Taken from page ${evidence.page}.`
                        : cell.actual !== null && "No place on the page is known for it."}
                    </p>
                    {failure && <Notice tone="wrong">{failure}</Notice>}
                    {evidence && <Why evidence={evidence} />}
                  </Panel>
                );
              })}
            </div>
          </div>
        );
      }}
    </Loaded>
  );
}

interface ValueDialogProps {
  projectId: string;
  values: OpenValue[];
  /** Which of them is open, if any. */
  index: number | null;
  onIndex(index: number | null): void;
}

/** Expected against actual on the page image, one value after another. */
export function ValueDialog({ projectId, values, index, onIndex }: ValueDialogProps) {
  const value = index === null ? undefined : values[index];
  if (index === null || !value) return null;
  return (
    <Dialog
      open
      onOpenChange={() => onIndex(null)}
      size="lg"
      title={placeOf(value.answers[0].cell)}
      description={value.name}
    >
      <div className="h-[calc(100dvh-12.5rem)]">
        <ValueOnPage key={index} projectId={projectId} {...value} />
      </div>
      <div className="mt-3 flex items-center justify-end gap-2 text-muted text-xs">
        {index + 1} of {values.length}
        <Button size="sm" disabled={index === 0} onClick={() => onIndex(index - 1)}>
          <ChevronLeft aria-hidden /> Previous
        </Button>
        <Button size="sm" disabled={index === values.length - 1} onClick={() => onIndex(index + 1)}>
          Next <ChevronRight aria-hidden />
        </Button>
      </div>
    </Dialog>
  );
}
