import { DocTuneError } from "@/lib/errors";
import { hashValue } from "@/lib/hash";
import type { LoggedChange } from "@/lib/labels/changes";
import { describePlace } from "@/lib/labels/describe";
import type { Label } from "@/lib/labels/label";
import { placesToConfirm } from "@/lib/labels/places";
import { confirmedMisfits } from "@/lib/review/misfits";
import type { Schema } from "@/lib/schema/schema";
import { db } from "@/lib/server/db";
import type { Actor } from "@/lib/server/permissions";
import { closeQuestions } from "@/lib/server/store/questions";
import { requestDrafts } from "@/lib/server/store/request-drafts";
import { writeLabel } from "@/lib/server/store/write-label";
import { updateConflicts } from "./conflicts";
import { projectOfDocument } from "./document-project";
import { type Holder, otherHolder } from "./lease";

/** Tells the fields that an edit was made against from those that the project has now. */
export const versionOf = (schema: Schema): string => hashValue(schema);

type Edit = { projectId: string; documentId: string; tab?: string; fieldsVersion?: string; resolved?: string[] };

function refuseMisfits(schema: Schema, label: Label, changes: LoggedChange[]): void {
  const applied = changes.filter(({ setAside }) => !setAside);
  const [misfit] = confirmedMisfits(schema, label, applied);
  if (misfit)
    throw new DocTuneError("invalid", `The value of ${describePlace(schema, misfit)} does not fit its field.`);
}

/** A person's edit of a label, with all that follows from it. `decide` gives the changes, under the label's lock. */
export async function editLabel(
  edit: Edit,
  actor: Actor,
  decide: (now: { schema: Schema; label: Label; holder: Holder | null }) => LoggedChange[],
) {
  const { projectId, documentId, fieldsVersion, resolved = [] } = edit;
  const authorId = actor.userId;
  const { teaches, ...result } = await db().$transaction(
    async (transaction) => {
      // A change of the fields waits for this edit and then refits it, or this edit waits and then sees the new fields.
      await transaction.$executeRaw`SELECT FROM "Project" WHERE id = ${projectId} FOR SHARE`;
      const project = await projectOfDocument(edit, transaction);
      const { schema } = project;
      const holder = await otherHolder(edit, actor, transaction);
      const written = await writeLabel(transaction, {
        project,
        documentId,
        authorId,
        changes(label) {
          if (fieldsVersion !== undefined && fieldsVersion !== versionOf(schema)) {
            throw new DocTuneError("conflict", "The fields have changed since this edit was made.");
          }
          const changes = decide({ schema, label, holder });
          refuseMisfits(schema, label, changes);
          return changes;
        },
      });
      const { document, label, revision, applied } = written;
      await closeQuestions(transaction, {
        schema,
        documentId,
        before: document.label as Label,
        after: label,
        authorId,
      });
      const conflicts = await updateConflicts(transaction, written, holder ? [] : resolved);
      const isThrough = placesToConfirm(schema, label).every(
        (place) => label[place] && label[place].state !== "drafted",
      );
      const teaches = document.split === "eval" && isThrough && applied.length > 0;
      return { label, revision, conflicts, holder, teaches };
    },
    { timeout: 60_000, maxWait: 30_000 },
  );
  if (teaches) await requestDrafts(projectId);
  return result;
}
