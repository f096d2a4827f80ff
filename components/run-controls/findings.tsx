"use client";

import Link from "next/link";
import { useState } from "react";
import { call } from "@/components/call";
import { Badge } from "@/components/ui/badge";
import { Button } from "@/components/ui/button";
import { Card } from "@/components/ui/card";
import { useAction } from "@/components/use-action";
import type { RunView } from "@/lib/server/runs/get-run";
import type { AgentView } from "./activity";

type Props = { run: RunView; mayTune: boolean };

const COMPARED = {
  exact: "character for character",
  value: "by value",
  tolerant: "by letters and digits alone",
  fuzzy: "by similarity",
  graded: "by edit distance",
};

function Proposal({ run, mayTune, proposal }: Props & { proposal: AgentView["proposals"][number] }) {
  const { field, weight, compare, reason } = proposal;
  const { busy, act } = useAction();
  const [decided, setDecided] = useState<boolean>();
  const approved = proposal.decision?.approved ?? decided;
  const decide = (approved: boolean) =>
    act(() =>
      call("decideProposal", { projectId: run.projectId, runId: run.id, field, approved }).then(() =>
        setDecided(approved),
      ),
    );
  const changes = [
    compare &&
      `compare it ${COMPARED[compare.method]}${compare.method === "fuzzy" ? ` of ${compare.threshold} or more` : ""}`,
    weight !== undefined && (weight === 0 ? "leave it to human review, unscored" : `give it weight ${weight}`),
  ];
  return (
    <li className="space-y-1">
      <p className="font-medium">
        Proposal for {field}: {changes.filter(Boolean).join(", and ")}
      </p>
      <p className="text-muted">{reason}</p>
      {approved !== undefined ? (
        <Badge tone={approved ? "good" : "neutral"}>
          {approved ? "Approved for later runs" : "Declined"}
          {proposal.decision && ` by ${proposal.decision.from}`}
        </Badge>
      ) : (
        mayTune && (
          <div className="flex gap-2">
            <Button size="sm" disabled={busy} onClick={() => decide(true)}>
              Approve for later runs
            </Button>
            <Button size="sm" variant="ghost" disabled={busy} onClick={() => decide(false)}>
              Decline
            </Button>
          </div>
        )
      )}
    </li>
  );
}

/** What the agent has for people: its summary, proposals, questions and notes. */
export function Findings({ agent, ...props }: Props & { agent: AgentView }) {
  const { summary, proposals, questions, notes } = agent;
  const isEmpty = !summary && proposals.length + questions.length + notes.length === 0;
  return (
    <Card flush title="The agent's findings">
      <ul aria-label="Findings" className="max-h-80 space-y-3 overflow-y-auto break-words px-4 py-3 text-[13px]">
        {summary && <li className="whitespace-pre-wrap">{summary}</li>}
        {proposals.map((proposal) => (
          <Proposal key={proposal.id} proposal={proposal} {...props} />
        ))}
        {questions.map(({ id, text, answer }) => (
          <li key={id}>
            <span className="font-medium">Question. </span>
            {text}{" "}
            {answer === null ? (
              <Link className="link" href={`/projects/${props.run.projectId}/questions`}>
                Not answered yet
              </Link>
            ) : (
              <span className="text-muted">Answer: {answer}</span>
            )}
          </li>
        ))}
        {notes.toReversed().map(({ id, text }) => (
          <li key={id} className="whitespace-pre-wrap text-muted">
            {text}
          </li>
        ))}
        {isEmpty && <li className="text-muted">Its notes, questions and proposals appear here.</li>}
      </ul>
    </Card>
  );
}
