import { DocTuneError } from "@/lib/errors";
import { skillFromLog } from "@/lib/optimizer/skills/skill-from-log";
import { db } from "@/lib/server/db";
import { operation } from "@/lib/server/operation";
import { loadDatasets } from "@/lib/server/store/datasets";
import { readEntries } from "@/lib/server/store/run-journal";
import { storedLog } from "@/lib/server/store/run-log";
import { runInput, storedRun } from "@/lib/server/store/runs";

/** Writes up what a finished run learned, as a draft for a person to edit and approve. It calls no model. */
export const draftSkill = operation({
  input: runInput,
  needs: "tune",
  async run({ projectId, runId }) {
    const run = await storedRun({ id: runId, projectId });
    if (!run.endedAt) throw new DocTuneError("conflict", "A skill can be drafted once the run has ended.");
    const { eval: dataset } = await loadDatasets(run.snapshotId);
    const { name, text } = skillFromLog({
      name: `lessons-of-run-${run.number}`,
      iterations: await storedLog(run, dataset).past(),
      notes: (await readEntries(runId, ["note"])).map((note) => note.text),
      truths: dataset.documents.map(({ truth }) => truth),
    });
    await db().skill.createMany({ data: { projectId, name, text, approved: false }, skipDuplicates: true });
    return { name };
  },
});
