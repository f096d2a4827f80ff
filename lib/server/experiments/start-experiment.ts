import { uniq } from "es-toolkit";
import { z } from "zod";
import { DocTuneError } from "@/lib/errors";
import { type Brief, briefSchema } from "@/lib/optimizer/brief";
import { KNOWLEDGE, type Knowledge, MOST_RUNS } from "@/lib/optimizer/conditions";
import { operation } from "@/lib/server/operation";
import { queueRuns, recordRuns, repeatsSchema } from "@/lib/server/runs/start-run";

/** Runs one brief under every pairing of an agent's model with what it may read, on one snapshot. */
export const startExperiment = operation({
  input: z.object({
    projectId: z.string(),
    brief: briefSchema.prefault({}),
    agentModels: z.array(z.string()).min(1, "Choose at least one model for the agent."),
    knowledge: z
      .array(z.enum(Object.keys(KNOWLEDGE) as Knowledge[]))
      .min(1, "Choose at least one thing that the agent may read."),
    repeats: repeatsSchema,
  }),
  needs: "tune",
  async run({ projectId, brief, agentModels, knowledge, repeats }, { userId }) {
    const conditions = uniq(agentModels).flatMap((model) =>
      uniq(knowledge).map((name): Brief => {
        const { skills, source } = KNOWLEDGE[name];
        return { ...brief, optimizer: "agent", agent: { ...brief.agent, model, skills, source } };
      }),
    );
    if (conditions.length * repeats > MOST_RUNS)
      throw new DocTuneError("too-large", `An experiment has at most ${MOST_RUNS} runs.`);
    // Round by round, so that an experiment that is stopped early has tried every condition as often.
    const runs = await recordRuns({
      projectId,
      userId,
      briefs: Array.from({ length: repeats }, () => conditions).flat(),
    });
    await queueRuns(runs);
    return { runs: runs.length };
  },
});
