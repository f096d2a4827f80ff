"use client";

import { Plus } from "lucide-react";
import { useRouter } from "next/navigation";
import { useState } from "react";
import { call } from "@/components/call";
import { Badge } from "@/components/ui/badge";
import { Button } from "@/components/ui/button";
import { Card } from "@/components/ui/card";
import { Input } from "@/components/ui/field";
import { Notice } from "@/components/ui/notice";
import { PageHeader } from "@/components/ui/page-header";
import { useAction } from "@/components/use-action";
import { useUrlState } from "@/components/use-url-state";
import { searchSkills } from "@/lib/optimizer/skills/search-skills";
import type { ListedSkill } from "@/lib/server/store/skills";
import { SkillEditor } from "./skill-editor";
import { SkillText } from "./skill-text";
import { skillTitle } from "./skill-title";

type Props = { projectId: string; mayTune: boolean };

const OWN = {
  edited: { badge: "Edited", tone: "accent", remove: "Restore the original" },
  added: { badge: "Added", tone: "accent", remove: "Delete" },
  draft: { badge: "Draft", tone: "doubt", remove: "Discard" },
} as const;

function SkillCard({ projectId, mayTune, skill, onEdit }: Props & { skill: ListedSkill; onEdit(): void }) {
  const { name, description, text, origin } = skill;
  const { busy, act } = useAction();
  const router = useRouter();
  // After a refusal, the page shows the version that it was about.
  const change = (work: () => Promise<unknown>) => act(() => work().finally(router.refresh));
  const actions = (
    <>
      {origin !== "built-in" && (
        <Button
          variant="ghost"
          disabled={busy}
          onClick={() =>
            confirm(`${OWN[origin].remove}: ${skillTitle(name)}? Its text will be lost.`) &&
            change(() => call("removeSkill", { projectId, name, before: text }))
          }
        >
          {OWN[origin].remove}
        </Button>
      )}
      <Button onClick={onEdit}>Edit</Button>
      {origin === "draft" && (
        <Button
          variant="primary"
          busy={busy}
          onClick={() => change(() => call("saveSkill", { projectId, text, replaces: name, before: text }))}
        >
          Approve
        </Button>
      )}
    </>
  );
  return (
    <Card title={skillTitle(name)} description={description} actions={mayTune && actions}>
      {origin === "draft" && (
        <Notice tone="doubt" className="mb-3">
          Drafted from a run's log. No agent reads it until it is approved.
        </Notice>
      )}
      <SkillText text={text} />
    </Card>
  );
}

export function SkillLibrary({ skills, ...props }: Props & { skills: ListedSkill[] }) {
  const [asked, ask] = useUrlState("skill");
  const [query, setQuery] = useState("");
  const [editing, setEditing] = useState<{ skill?: ListedSkill }>();
  const shown = query.trim() ? searchSkills(skills, query) : skills;
  const chosen = skills.find(({ name }) => name === asked) ?? shown.at(0);

  return (
    <>
      <PageHeader
        title="Skills"
        description="Short guides from a symptom to its cure, which the agent reads as it needs them. Your edits apply to this project."
        actions={
          props.mayTune && (
            <Button variant="primary" disabled={Boolean(editing)} onClick={() => setEditing({})}>
              <Plus aria-hidden /> New skill
            </Button>
          )
        }
      />
      <div className="grid items-start gap-4 md:grid-cols-[18rem_1fr]">
        <Card flush>
          <Input
            label="Search the skills"
            hideLabel
            type="search"
            placeholder="Search by symptom"
            className="border-b p-3"
            value={query}
            onChange={(event) => setQuery(event.target.value)}
          />
          <ul aria-label="Skills" className="max-h-[calc(100dvh-18rem)] overflow-y-auto py-1 text-[13px]">
            {shown.map(({ name, origin }) => (
              <li key={name}>
                <button
                  type="button"
                  disabled={Boolean(editing)}
                  aria-current={name === chosen?.name || undefined}
                  onClick={() => ask(name)}
                  className="-outline-offset-2 flex w-full items-center justify-between gap-2 px-3 py-1.5 text-left hover:bg-subtle disabled:text-muted aria-[current]:bg-accent-soft aria-[current]:font-medium"
                >
                  <span className="truncate">{skillTitle(name)}</span>
                  {origin !== "built-in" && <Badge tone={OWN[origin].tone}>{OWN[origin].badge}</Badge>}
                </button>
              </li>
            ))}
            {shown.length === 0 && <li className="px-3 py-2 text-muted">No skill matches. Try other words.</li>}
          </ul>
        </Card>
        {editing ? (
          <SkillEditor
            projectId={props.projectId}
            skill={editing.skill}
            stored={skills.find(({ name }) => name === editing.skill?.name)}
            onClose={(name) => {
              if (name) ask(name);
              setEditing(undefined);
            }}
          />
        ) : (
          chosen && <SkillCard {...props} skill={chosen} onEdit={() => setEditing({ skill: chosen })} />
        )}
      </div>
    </>
  );
}
