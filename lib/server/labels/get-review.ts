import type { Conflict } from "@/lib/labels/changes";
import type { Label } from "@/lib/labels/label";
import { VIEWED_DOCUMENT } from "@/lib/server/audit-trail";
import { operation } from "@/lib/server/operation";
import { questionsWhere } from "@/lib/server/questions/list-questions";
import { enqueue } from "@/lib/server/queues";
import { documentInput, findDocument } from "@/lib/server/store/documents";
import { hasFields } from "@/lib/server/store/projects";
import { projectOfDocument } from "./document-project";
import { versionOf } from "./edit-label";
import { otherHolder, tabSchema } from "./lease";

/** A document as the reviewer shows it. An outdated draft is made again; ask again while `isDrafting`. */
export const getReview = operation({
  input: documentInput.extend({ tab: tabSchema.optional() }),
  needs: "view",
  audit: VIEWED_DOCUMENT,
  async run({ tab, ...ids }, actor) {
    const { projectId, documentId } = ids;
    const [project, { label, conflicts, draft, draftVersion, ...document }, questions, holder] = await Promise.all([
      projectOfDocument(ids),
      findDocument(ids, {
        id: true,
        name: true,
        pages: true,
        split: true,
        progress: true,
        label: true,
        revision: true,
        conflicts: true,
        draft: true,
        draftVersion: true,
      }),
      questionsWhere(ids),
      otherHolder({ documentId, tab }, actor),
    ]);
    const isBlind = project.blindTest && document.split === "test";
    const wantsDraft = document.split !== null && !isBlind && document.progress !== "done" && hasFields(project.schema);
    const hasFailed = project.draftFailure !== null && project.draftVersion === project.truthVersion;
    const isDrafting = wantsDraft && !hasFailed && draftVersion < project.truthVersion;
    if (isDrafting) await enqueue("draft", { projectId, version: project.truthVersion, documentId });
    return {
      ...document,
      label: label as Label,
      conflicts: conflicts as Conflict[],
      draft: (isBlind ? {} : draft) as Label,
      isBlind,
      isDrafting,
      draftsFailed: wantsDraft && hasFailed,
      questions,
      holder,
      schema: project.schema,
      fieldsVersion: versionOf(project.schema),
    };
  },
});
