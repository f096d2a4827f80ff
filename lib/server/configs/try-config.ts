import { randomUUID } from "node:crypto";
import { z } from "zod";
import { DocTuneError } from "@/lib/errors";
import { predictOn } from "@/lib/optimizer/measure";
import { fitConfig } from "@/lib/pipeline/fit-config";
import { scoreDocument } from "@/lib/scoring/score-document";
import { db } from "@/lib/server/db";
import { spendLimitSchema } from "@/lib/server/evaluations/evaluate-config";
import { environmentFor } from "@/lib/server/model-endpoints/environment-for";
import { operation } from "@/lib/server/operation";
import { localFile } from "@/lib/server/storage";
import { loadDatasets } from "@/lib/server/store/datasets";
import { documentInput, findDocument } from "@/lib/server/store/documents";
import { takeSnapshot } from "@/lib/server/store/take-snapshot";
import { readWritten, yamlSchema } from "./create-config";

/** Runs a config that is still being written on one tuning document, having learned from the others. Nothing is stored. */
export const tryConfig = operation({
  input: documentInput.extend({ yaml: yamlSchema, spendLimit: spendLimitSchema }),
  needs: "tune",
  async run({ projectId, documentId, yaml, spendLimit }) {
    const config = readWritten(yaml);
    const { schema, documents, documentIds } = (await loadDatasets((await takeSnapshot(projectId)).id)).eval;
    const { hash, split } = await findDocument({ projectId, documentId }, { hash: true, split: true });
    if (split !== "eval") throw new DocTuneError("invalid", "Choose a document of the tuning set.");
    const labelled = documents.find(({ id }) => documentIds.get(id) === documentId);
    const document = labelled ?? { id: documentId, segment: null, file: await localFile(hash), truth: {} };
    const environment = await environmentFor({
      projectId,
      account: `trial:${randomUUID()}`,
      purpose: "trial",
      limit: spendLimit,
    });
    const others = documents.filter(({ file }) => file.hash !== document.file.hash);
    const fitted = await fitConfig({ config, documents: others, environment });
    const [prediction] = await predictOn({ schema, documents: [document], fitted, environment });
    const values = prediction.failure === null ? prediction.values : null;
    // With no label, scoring the values against themselves lists them.
    const { cells } = scoreDocument({ schema, truth: labelled?.truth ?? values ?? {}, values });
    return { cells, prediction, isLabelled: labelled !== undefined };
  },
});

const MOST_OFFERED = 200;

export const listTrialDocuments = operation({
  input: z.object({ projectId: z.string() }),
  needs: "tune",
  run: ({ projectId }) =>
    db().document.findMany({
      where: { projectId, split: "eval" },
      select: { id: true, name: true, pages: true, progress: true },
      orderBy: [{ progress: "desc" }, { name: "asc" }],
      take: MOST_OFFERED,
    }),
});
