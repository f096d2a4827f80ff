"use client";

import { useState } from "react";
import { call } from "@/components/call";
import { Button } from "@/components/ui/button";
import { Card } from "@/components/ui/card";
import { Textarea } from "@/components/ui/field";
import { Notice } from "@/components/ui/notice";
import { useAction } from "@/components/use-action";
import { mayDiscard, useUnsavedWarning } from "@/components/use-unsaved-warning";
import { messageOf } from "@/lib/errors";
import type { ListedSkill } from "@/lib/server/store/skills";

const TEMPLATE = `---
name: my-skill
description: The symptom and the cure in one sentence. The agent finds the skill by these words.
---

## Trigger

What the agent sees in the scores and errors when this skill applies.

## Diagnosis

1. How to make sure of the cause.

## Resolution

1. The cheapest thing to try first:

   \`\`\`yaml
   read: { zoom: 1.5 }
   \`\`\`
`;

/** Without a skill, a new one. `onClose` gets the name that it was saved under, if it was. */
export function SkillEditor({
  projectId,
  skill,
  stored,
  onClose,
}: {
  projectId: string;
  skill?: ListedSkill;
  /** The same skill as the page last loaded it, which someone else may have changed. */
  stored?: ListedSkill;
  onClose(name?: string): void;
}) {
  const first = skill?.text ?? TEMPLATE;
  const [text, setText] = useState(first);
  const [error, setError] = useState<string>();
  const { busy, act } = useAction();
  useUnsavedWarning(text !== first);
  const theirs = stored?.text === skill?.text ? undefined : stored;
  const save = () =>
    call("saveSkill", { projectId, text, replaces: skill?.name, before: (theirs ?? skill)?.text }).then(
      ({ name }) => onClose(name),
      (failure) => setError(messageOf(failure)),
    );
  return (
    <Card
      title={skill ? `Edit ${skill.name}` : "New skill"}
      description="Markdown: a header, then Trigger, Diagnosis and Resolution. Each YAML block is an example edit."
      actions={
        <>
          <Button variant="ghost" onClick={() => (text === first || mayDiscard()) && onClose()}>
            Cancel
          </Button>
          <Button variant="primary" busy={busy} onClick={() => act(save)}>
            {theirs ? "Save over their version" : skill?.origin === "draft" ? "Save and approve" : "Save"}
          </Button>
        </>
      }
    >
      {theirs && (
        <div className="mb-3 space-y-3">
          <Notice tone="doubt">
            Someone else saved this skill while you were editing it. Yours is below theirs, and is not saved. Copy into
            it what you want to keep.
          </Notice>
          <Textarea label="Their version" readOnly rows={10} className="font-mono" value={theirs.text} />
        </div>
      )}
      <Textarea
        label={theirs ? "Your version" : "The skill's text"}
        hideLabel={!theirs}
        rows={26}
        className="font-mono"
        value={text}
        error={error}
        onChange={(event) => setText(event.target.value)}
      />
    </Card>
  );
}
