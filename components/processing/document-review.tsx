import { useEffect } from "react";
import type { ResultOf } from "@/components/call";
import type { Onward } from "@/components/review/footer";
import { type Editors, type Project, useFromEditors } from "@/components/review/use-editors";
import { Workspace } from "@/components/review/workspace";
import { Notice } from "@/components/ui/notice";
import { describePlace, titleOf } from "@/lib/labels/describe";
import { AUDITED } from "@/lib/review/findings";
import { Findings, isSetAside, useFindings } from "./findings";

type Props = { project: Project; editors: Editors; jobId: string; opened: ResultOf<"openReview">; onward: Onward };

/** One processed document, under the reasons why it is here. Give it the job's id as its key. */
export function DocumentReview({ project, editors, jobId, opened, onward }: Props) {
  const { documentId, schema, places, doubts, doubtfulRows, wasWaiting, isAudited, rejection } = opened;
  const editor = editors.of(documentId);
  const findings = useFindings({ projectId: project.id, jobId }, onward.go);
  const revision = useFromEditors(editors, () => editor.getState().review?.revision);
  const { refresh } = findings;
  useEffect(() => void refresh(), [refresh, revision, rejection]);
  return (
    <>
      <Findings {...findings} />
      {(doubts.length > 0 || isAudited || !wasWaiting) && !isSetAside(findings.data) && (
        <Notice
          tone={doubts.length > 0 ? "doubt" : "neutral"}
          className="max-h-20 shrink-0 space-x-4 overflow-y-auto rounded-none px-4"
        >
          {doubts.length === 0 && (isAudited ? AUDITED : "Nothing here was in doubt. You can still correct any value.")}
          {doubts.map(({ place, reasons }) => (
            <span key={place} className="inline-block">
              <strong className="font-medium">{describePlace(schema, place, titleOf)}:</strong> {reasons.join(" ")}
            </span>
          ))}
        </Notice>
      )}
      <Workspace
        project={project}
        editor={editor}
        only={places.length > 0 || wasWaiting ? places : undefined}
        doubtfulRows={doubtfulRows}
        leavesByKey
        onward={{ ...onward, go: () => editors.flush().then(findings.askOrLeave) }}
      />
    </>
  );
}
