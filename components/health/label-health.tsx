"use client";

import { ShieldCheck } from "lucide-react";
import { useState } from "react";
import { Badge } from "@/components/ui/badge";
import { Button } from "@/components/ui/button";
import { Card } from "@/components/ui/card";
import { EmptyState } from "@/components/ui/empty-state";
import { Loaded } from "@/components/ui/loaded";
import { Notice } from "@/components/ui/notice";
import { PageHeader } from "@/components/ui/page-header";
import { useCall } from "@/components/use-call";
import { formatCount } from "@/lib/format";
import type { Finding } from "@/lib/health/finding";
import { SpotRow } from "./spot-row";

const KINDS: Record<Finding["kind"], string> = {
  convention: "Conflicting habits",
  "not-on-page": "Not on the page",
  disagreement: "Second opinion",
  duplicate: "Duplicates",
  layout: "Missing layout",
  "file-name": "Telling file names",
};

const FIRST_SHOWN = 6;

type Project = { projectId: string; canTune: boolean };

function FindingCard({ finding, ...project }: Project & { finding: Finding }) {
  const [showsAll, setShowsAll] = useState(false);
  const { kind, title, advice, spots } = finding;
  return (
    <Card flush title={title} description={advice} actions={<Badge tone="doubt">{KINDS[kind]}</Badge>}>
      <ul className="divide-y">
        {(showsAll ? spots : spots.slice(0, FIRST_SHOWN)).map((spot) => (
          <SpotRow key={spot.documentId + spot.place} kind={kind} spot={spot} {...project} />
        ))}
      </ul>
      {!showsAll && spots.length > FIRST_SHOWN && (
        <div className="border-t px-2 py-1.5">
          <Button variant="ghost" size="sm" onClick={() => setShowsAll(true)}>
            Show all {spots.length}
          </Button>
        </div>
      )}
    </Card>
  );
}

export function LabelHealth(project: Project) {
  const { projectId } = project;
  const quick = useCall("getLabelHealth", { projectId, quick: true }, { shouldRetryOnError: false });
  const whole = useCall("getLabelHealth", { projectId }, { shouldRetryOnError: false });
  // Second opinions take learning, so the other findings are shown meanwhile.
  const health = whole.data || whole.error ? whole : quick;
  const { data } = health;
  const scope =
    data &&
    (data.checked < data.labelled ? `the newest ${data.checked} of ` : "") +
      formatCount(data.labelled, "labelled document");
  return (
    <>
      <PageHeader
        title="Label health"
        description={
          scope
            ? `Checked ${scope} against their pages and against each other.`
            : "Checking each label against its page and against the others."
        }
        back={{ href: `/projects/${projectId}/documents`, label: "Documents" }}
        actions={
          <Button busy={whole.isValidating} onClick={() => whole.mutate()}>
            Check again
          </Button>
        }
      />
      <Loaded from={health}>
        {({ findings, sizeWarning, labelled }) => (
          <div className="flex flex-col gap-4">
            {sizeWarning && <Notice tone="doubt">{sizeWarning}</Notice>}
            {findings.map((finding) => (
              <FindingCard key={finding.title + finding.spots[0].documentId} finding={finding} {...project} />
            ))}
            {health === quick && (
              <Notice>DocTune is still learning from the labels, to give its second opinions.</Notice>
            )}
            {health === whole && findings.length === 0 && (
              <Card>
                <EmptyState icon={ShieldCheck} title={labelled > 0 ? "Nothing looks wrong" : "No labels to check yet"}>
                  {labelled > 0 ? "Check again when you have labelled more." : "Label some documents, then come back."}
                </EmptyState>
              </Card>
            )}
          </div>
        )}
      </Loaded>
    </>
  );
}
