import { z } from "zod";
import { DocTuneError } from "@/lib/errors";
import { DEFAULT_SPEND_LIMIT } from "@/lib/providers/budget";
import { db } from "@/lib/server/db";
import { environmentFor } from "@/lib/server/model-endpoints/environment-for";
import { operation } from "@/lib/server/operation";
import { localFile } from "@/lib/server/storage";
import { documentInput, findDocument } from "@/lib/server/store/documents";
import { storedProject } from "@/lib/server/store/projects";
import { trainDrafter } from "./drafter";
import { trainingDocumentsOf } from "./execute-drafting";

/** Above every version of the truth, so that a draft that was paid for is not drafted over. */
const KEPT_VERSION = 2 ** 31 - 1;

/** Has a model draft one document. It costs money and may send the pages away, so it happens only when asked for. */
export const draftWithModel = operation({
  input: documentInput.extend({ model: z.string() }),
  needs: "label",
  async run({ model, ...ids }) {
    const { projectId, documentId } = ids;
    const [project, { hash, split }] = await Promise.all([
      storedProject(projectId),
      findDocument(ids, { hash: true, split: true }),
    ]);
    if (split === "test" && project.blindTest)
      throw new DocTuneError("invalid", "Test documents are labelled without drafts.");
    const account = `draft:${documentId}`;
    const environment = await environmentFor({ projectId, account, purpose: "drafts", limit: DEFAULT_SPEND_LIMIT });
    const examples = (await trainingDocumentsOf(project)).filter(({ file }) => file.hash !== hash);
    const drafter = await trainDrafter(project.schema, examples, environment, model);
    const { failure, ...draft } = await drafter(await localFile(hash));
    if (failure) throw new DocTuneError("unavailable", failure);
    await db().document.updateMany({ where: { id: documentId }, data: { ...draft, draftVersion: KEPT_VERSION } });
    return {};
  },
});
