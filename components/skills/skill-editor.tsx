"use client";

import { useState } from "react";
import { call } from "@/components/call";
import { Button } from "@/components/ui/button";
import { Card } from "@/components/ui/card";
import { Textarea } from "@/components/ui/field";
import { useAction } from "@/components/use-action";
import { useLeaveWarning } from "@/components/use-leave-warning";
import { messageOf } from "@/lib/errors";
import type { ListedSkill } from "@/lib/server/skills/stored-skills";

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
  onClose,
}: {
  projectId: string;
  skill?: ListedSkill;
  onClose(name?: string): void;
}) {
  const first = skill?.text ?? TEMPLATE;
  const [text, setText] = useState(first);
  const [error, setError] = useState<string>();
  const { busy, act } = useAction();
  useLeaveWarning(text !== first);
  const save = () =>
    call("saveSkill", { projectId, text, replaces: skill?.name }).then(
      ({ name }) => onClose(name),
      (failure) => setError(messageOf(failure)),
    );
  return (
    <Card
      title={skill ? `Edit ${skill.name}` : "New skill"}
      description="Markdown: a header, then Trigger, Diagnosis and Resolution. Each YAML block is an example edit."
      actions={
        <>
          <Button variant="ghost" onClick={() => onClose()}>
            Cancel
          </Button>
          <Button variant="primary" busy={busy} onClick={() => act(save)}>
            {skill?.origin === "draft" ? "Save and approve" : "Save"}
          </Button>
        </>
      }
    >
      <Textarea
        label="The skill's text"
        hideLabel
        rows={26}
        className="font-mono"
        value={text}
        error={error}
        onChange={(event) => setText(event.target.value)}
      />
    </Card>
  );
}
