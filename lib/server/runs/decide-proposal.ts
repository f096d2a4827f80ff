import { z } from "zod";
import { DocTuneError } from "@/lib/errors";
import type { RuleChange } from "@/lib/optimizer/journal";
import { mapFields } from "@/lib/schema/map-fields";
import type { Schema } from "@/lib/schema/schema";
import { itemPath } from "@/lib/schema/targets";
import { operation } from "@/lib/server/operation";
import { nameOf } from "@/lib/server/permissions";
import { saveSchema } from "@/lib/server/projects/save-schema";
import { storedProject } from "@/lib/server/store/projects";
import { readEntries, writeEntry } from "@/lib/server/store/run-journal";
import { runInput, storedRun } from "@/lib/server/store/runs";

function withRule(schema: Schema, { field: wanted, weight, compare }: RuleChange): Schema {
  let isFound = false;
  const changed = mapFields(schema, (field, path) => {
    if (field.kind === "group" || field.kind === "list" || ![wanted, itemPath(wanted)].includes(path)) return field;
    isFound = true;
    return { ...field, ...(weight !== undefined && { weight }), ...(compare && { compare }) };
  });
  if (!isFound) throw new DocTuneError("conflict", `The project has no field ${wanted} whose scoring can be set.`);
  return changed;
}

/** An approved change goes into the project's rules, and so into the snapshots of later runs. This run keeps its own. */
export const decideProposal = operation({
  input: runInput.extend({ field: z.string(), approved: z.boolean() }),
  needs: "tune",
  audit: { kind: "approval", action: "Decided on a run's proposal" },
  async run({ projectId, runId, field, approved }, actor) {
    await storedRun({ id: runId, projectId });
    const entries = (await readEntries(runId, ["proposal", "decision"])).filter((entry) => entry.field === field);
    const proposal = entries.at(-1);
    if (proposal?.kind !== "proposal") throw new DocTuneError("conflict", "No proposal for that field is open.");
    if (approved) {
      const { schema } = await storedProject(projectId);
      await saveSchema(actor, { projectId, before: schema, schema: withRule(schema, proposal) });
    }
    await writeEntry(runId, { kind: "decision", field, approved, from: await nameOf(actor) });
  },
});
