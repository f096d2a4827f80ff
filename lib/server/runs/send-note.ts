import { DocTuneError } from "@/lib/errors";
import { operation } from "@/lib/server/operation";
import { nameOf } from "@/lib/server/permissions";
import { sentencesSchema } from "@/lib/server/questions/ask-question";
import { writeEntry } from "@/lib/server/store/run-journal";
import { runInput, storedRun } from "@/lib/server/store/runs";

/** Reaches the agent before its next turn, and stays in the log. */
export const sendNote = operation({
  input: runInput.extend({ text: sentencesSchema }),
  needs: "tune",
  async run({ projectId, runId, text }, actor) {
    const { endedAt, brief } = await storedRun({ id: runId, projectId });
    if (endedAt) throw new DocTuneError("conflict", "This run has ended. Put the note in the brief of the next one.");
    if (brief.optimizer === "search") throw new DocTuneError("invalid", "The search cannot read notes; an agent can.");
    await writeEntry(runId, { kind: "message", text, from: await nameOf(actor) });
  },
});
