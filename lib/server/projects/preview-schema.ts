import { groupBy, isEqual, sortBy, uniqWith } from "es-toolkit";
import { refitLabel } from "@/lib/labels/refit";
import { type Effect, OUTCOMES, refitEffects } from "@/lib/labels/refit-effects";
import { describeChanges } from "@/lib/schema/describe-changes";
import { mergeSchemas } from "@/lib/schema/merge-schemas";
import { db } from "@/lib/server/db";
import { operation } from "@/lib/server/operation";
import { storedProject } from "@/lib/server/store/projects";
import { documentsToRefit, schemaChangeInput } from "./schema-change";

const MOST_EXAMPLES = 3;

type Tally = Pick<Effect, "field" | "outcome"> & { documents: number; examples: Effect[] };

/**
 * What saving would do, with nothing saved. `schema` is the edit together with whatever others have saved since it
 * began, and `before` what is stored now: `saveSchema` takes the two.
 */
export const previewSchema = operation({
  input: schemaChangeInput,
  needs: "tune",
  async run({ projectId, ...edit }) {
    const { schema: before } = await storedProject(projectId);
    const { schema, clashes } = mergeSchemas(edit.before, edit.schema, before);
    const tallies = new Map<string, Tally>();
    for await (const { label, lastRefit } of documentsToRefit(db(), projectId)) {
      const after = { schema, label: refitLabel(schema, label, lastRefit).label };
      const effects = refitEffects({ schema: before, label }, after);
      for (const [key, [effect]] of Object.entries(groupBy(effects, ({ outcome, field }) => `${outcome} ${field}`))) {
        const { documents = 0, examples = [] } = tallies.get(key) ?? {};
        tallies.set(key, {
          field: effect.field,
          outcome: effect.outcome,
          documents: documents + 1,
          examples: uniqWith([...examples, effect], isEqual).slice(0, MOST_EXAMPLES),
        });
      }
    }
    return {
      before,
      schema,
      clashes,
      changes: describeChanges(before, schema),
      othersChanges: describeChanges(edit.before, before),
      effects: sortBy([...tallies.values()], [({ outcome }) => OUTCOMES.indexOf(outcome)]),
    };
  },
});
