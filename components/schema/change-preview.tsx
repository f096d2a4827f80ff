import type { ResultOf } from "@/components/call";
import { Badge } from "@/components/ui/badge";
import { Button } from "@/components/ui/button";
import { Dialog } from "@/components/ui/dialog";
import { Notice } from "@/components/ui/notice";
import { Table, Td, Th } from "@/components/ui/table";

export type Preview = ResultOf<"previewSchema">;

const OUTCOMES = {
  hidden: { tone: "wrong", badge: "Set aside", meaning: "No longer shown, exported or scored." },
  reopened: { tone: "doubt", badge: "To confirm again", meaning: "They no longer fit, and become drafts." },
  rewritten: { tone: "neutral", badge: "Rewritten", meaning: "They stay confirmed." },
  restored: { tone: "accent", badge: "Back", meaning: "Confirmed again, as they were given." },
} as const;

function Effects({ effects }: Pick<Preview, "effects">) {
  return (
    <div className="rounded-lg border">
      <Table aria-label="What happens to labels">
        <thead>
          <tr>
            <Th>Field</Th>
            <Th numeric>Documents</Th>
            <Th>Their labels</Th>
            <Th>For example</Th>
          </tr>
        </thead>
        <tbody className="align-top">
          {effects.map(({ field, outcome, documents, examples }) => (
            <tr key={`${outcome} ${field}`}>
              <Td className="font-medium">{field}</Td>
              <Td numeric>{documents}</Td>
              <Td>
                <Badge tone={OUTCOMES[outcome].tone}>{OUTCOMES[outcome].badge}</Badge>
                <p className="mt-1 text-muted text-xs">{OUTCOMES[outcome].meaning}</p>
              </Td>
              <Td>
                {examples.map(({ before, after }) => (
                  <p key={`${before} ${after}`} className="line-clamp-2 max-w-56 break-words">
                    {outcome === "rewritten" ? `${before} → ${after}` : outcome === "restored" ? after : before}
                  </p>
                ))}
              </Td>
            </tr>
          ))}
        </tbody>
      </Table>
    </div>
  );
}

interface ChangePreviewProps {
  preview: Preview;
  busy: boolean;
  onSave(): void;
  onCancel(): void;
}

/** What a change of fields will do, before it is saved. */
export function ChangePreview({ preview, busy, onSave, onCancel }: ChangePreviewProps) {
  const { changes, othersChanges, clashes, effects } = preview;
  return (
    <Dialog open size="md" title="Save these changes?" description={changes.join(" ")} onOpenChange={onCancel}>
      <div className="space-y-3">
        {othersChanges.length > 0 && (
          <Notice tone={clashes.length > 0 ? "wrong" : "doubt"}>
            Someone else changed the fields while you were editing. {othersChanges.join(" ")}{" "}
            {clashes.length > 0
              ? `You both changed ${clashes.join(" and ")}: there, saving replaces their change with yours.`
              : "Their changes are kept beside yours."}
          </Notice>
        )}
        {effects.length > 0 ? <Effects effects={effects} /> : <p>No confirmed label changes.</p>}
        <p className="text-muted text-xs">
          Going back to the earlier fields brings every label back. Finished batches and the live config keep the fields
          that they have.
        </p>
        <div className="flex justify-end gap-2">
          <Button onClick={onCancel}>Keep editing</Button>
          <Button variant="primary" busy={busy} onClick={onSave}>
            Save the changes
          </Button>
        </div>
      </div>
    </Dialog>
  );
}
