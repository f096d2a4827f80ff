"use client";

import clsx from "clsx";
import { useState } from "react";
import { call } from "@/components/call";
import { skillTitle } from "@/components/skills/skill-title";
import { Button } from "@/components/ui/button";
import { Card } from "@/components/ui/card";
import { Input } from "@/components/ui/field";
import { useAction } from "@/components/use-action";
import type { RunView } from "@/lib/server/runs/get-run";

export type AgentView = NonNullable<RunView["agent"]>;

const DEEDS = new Map(
  Object.entries({
    overview: "Looked over the run",
    failures: "Studied the errors",
    read_document: "Read a document",
    view_page: "Looked at a page",
    patch_config: "Edited the draft",
    try_draft: "Tried the draft on a few documents",
    evaluate: "Measured the draft",
    compare: "Compared two iterations",
    revert: "Went back to an earlier config",
    run_search: "Ran the search",
    find_skills: "Looked for a skill",
    read_skill: "Read a skill",
    read_source: "Read the pipeline's source",
    write_log: "Wrote in the log",
    ask_expert: "Asked the expert",
    propose_scoring: "Proposed a change to the scoring",
    finish: "Ended the run",
  }),
);

/** What a step was about. Its input is cut short, so it may not parse. */
const subjectOf = (input: string) => /"(?:title|name|field|find|symptom)": ?"([^"\\]{1,80})"/.exec(input)?.[1];

function stepInWords({ tool, input }: { tool: string; input: string }): string {
  const deed = DEEDS.get(tool) ?? `Called ${tool}`;
  const subject = tool !== "patch_config" && subjectOf(input);
  return subject ? `${deed}: ${tool === "read_skill" ? skillTitle(subject) : subject}` : deed;
}

function Line({ entry }: { entry: AgentView["activity"][number] }) {
  if (entry.kind === "message") {
    return (
      <p className="whitespace-pre-wrap rounded-md bg-accent-soft px-2.5 py-1.5">
        <span className="font-medium">{entry.from}: </span>
        {entry.text}
      </p>
    );
  }
  if (entry.kind !== "step")
    return <p className={clsx("whitespace-pre-wrap", entry.kind === "notice" && "text-muted italic")}>{entry.text}</p>;
  return (
    <details className="text-muted">
      <summary className="cursor-pointer">
        {stepInWords(entry)}
        {entry.problem && <span className="text-doubt"> · refused: {entry.problem}</span>}
      </summary>
      <code className="block break-all py-1 pl-4 text-xs">{entry.input}</code>
    </details>
  );
}

/** By run. The form moves when the first iteration arrives, and must not lose what is being typed. */
const unsentNotes = new Map<string, string>();

function NoteForm({ run: { projectId, id: runId } }: { run: RunView }) {
  const { busy, act } = useAction();
  const [text, setText] = useState(unsentNotes.get(runId) ?? "");
  function write(next: string) {
    unsentNotes.set(runId, next);
    setText(next);
  }
  return (
    <form
      className="flex gap-2 border-b px-4 py-3"
      onSubmit={(event) => {
        event.preventDefault();
        act(() => call("sendNote", { projectId, runId, text }).then(() => write("")));
      }}
    >
      <Input
        label="Note to the agent"
        hideLabel
        value={text}
        onChange={({ target }) => write(target.value)}
        required
        maxLength={4000}
        autoComplete="off"
        className="flex-1"
        placeholder="Tell the agent something: it reads this before its next step"
      />
      <Button type="submit" busy={busy}>
        Send
      </Button>
    </form>
  );
}

export function Activity({ run, agent, mayTune }: { run: RunView; agent: AgentView; mayTune: boolean }) {
  const who = run.brief.optimizer === "agent" ? run.brief.agent.model : "an outside agent";
  return (
    <Card
      flush
      title="The agent at work"
      description={`The latest steps of ${who}, newest first.`}
      className="flex flex-col"
    >
      {mayTune && !run.endedAt && <NoteForm run={run} />}
      <ol
        aria-label="Steps"
        className="min-h-64 flex-1 basis-0 space-y-1.5 overflow-y-auto break-words px-4 py-3 text-[13px]"
      >
        {agent.activity.toReversed().map((entry) => (
          <li key={entry.id}>
            <Line entry={entry} />
          </li>
        ))}
        {agent.activity.length === 0 && <li className="text-muted">It has taken no step yet.</li>}
      </ol>
    </Card>
  );
}
