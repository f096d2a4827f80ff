import { chunk, uniq } from "es-toolkit";
import { z } from "zod";
import { DocTuneError, messageOf } from "@/lib/errors";
import { cleanName, documentMatcher, isClutter, isJson } from "@/lib/exchange/file-names";
import { MOST_FILES } from "@/lib/exchange/import-limits";
import type { LabelRecord } from "@/lib/exchange/label-record";
import { matchingSchema } from "@/lib/exchange/read-label-file";
import { checkLabel } from "@/lib/schema/check-label";
import type { Schema } from "@/lib/schema/schema";
import { TASKS } from "@/lib/schema/tasks";
import { compute } from "@/lib/server/compute";
import { configNameSchema, hoursSchema } from "@/lib/server/configs/create-config";
import { db } from "@/lib/server/db";
import { evaluateConfig } from "@/lib/server/evaluations/evaluate-config";
import { operation } from "@/lib/server/operation";
import { addConfig } from "@/lib/server/store/configs";
import { inSets } from "@/lib/server/store/documents";
import { withNumbering } from "@/lib/server/store/numbering";
import { hasFields, storedProject } from "@/lib/server/store/projects";
import { hasBrokenText, type JsonObject } from "@/lib/values/json";
import { parseJsonObject } from "@/lib/values/parse-json";

const filesInput = z.object({
  projectId: z.string(),
  files: z
    .array(z.object({ name: z.string(), base64: z.string() }))
    .min(1)
    .max(MOST_FILES),
  matching: matchingSchema.default({}),
});

const topNames = ({ task, fields }: Schema) => (TASKS[task].key ? [TASKS[task].key] : fields.map(({ name }) => name));

/** Takes one JSON file a document, or files of many in any format that labels come in. Values stay as they were given. */
async function readPredictions({ projectId, files, matching }: z.infer<typeof filesInput>) {
  const { schema } = await storedProject(projectId);
  if (!hasFields(schema))
    throw new DocTuneError("invalid", "Add labelled documents first: predictions are scored against them.");
  const documents = await db().document.findMany({
    where: inSets(projectId),
    select: { id: true, name: true, hash: true, split: true, progress: true },
  });
  const match = documentMatcher(documents);
  const values = new Map<string, JsonObject>();
  const problems: string[] = [];
  const unsettled: (keyof typeof matching)[] = [];

  async function recordsIn(name: string, bytes: Uint8Array): Promise<Omit<LabelRecord, "line">[]> {
    if (isJson(name) && (files.length > 1 || match(name).length > 0)) {
      try {
        return [{ document: name, values: parseJsonObject(bytes, name), problems: [] }];
      } catch (error) {
        problems.push(messageOf(error));
        return [];
      }
    }
    const reading = await compute().readLabelFile({
      name,
      bytes,
      schema,
      matching,
      documents: documents.map((each) => each.name),
    });
    unsettled.push(...reading.unsettled);
    const ignored =
      reading.table?.columns
        .filter(({ role, example }) => role === "ignore" && example)
        .map(({ heading }) => heading) ?? [];
    if (ignored.length > 0) problems.push(`${name}: no field has the name of these columns: ${ignored.join(", ")}.`);
    return reading.records;
  }

  /** Takes a record's values unless it has to refuse them, and returns what is wrong with it. */
  function take(record: Omit<LabelRecord, "line">): string[] {
    const [document, other] = match(cleanName(record.document), record.hash);
    if (!document) return ["No document has this name."];
    if (other) return ["Several documents have this name."];
    if (values.has(document.id)) return ["It comes twice; the first is used."];
    if (hasBrokenText(record.values)) return ["It contains a null or broken character."];
    values.set(document.id, record.values);
    return [...record.problems, ...checkLabel(schema, record.values)];
  }

  for (const { name, base64 } of files) {
    if (isClutter(name) || /\.details\.json$/i.test(name)) continue;
    for (const record of await recordsIn(cleanName(name), Buffer.from(base64, "base64"))) {
      problems.push(...take(record).map((problem) => `${record.document || name}: ${problem}`));
    }
  }
  if (![...values.values()].some((each) => topNames(schema).some((name) => Object.hasOwn(each, name)))) {
    throw new DocTuneError(
      "invalid",
      `Nothing here gives one of the project's fields (${topNames(schema).join(", ")}) for one of its documents. ${problems[0] ?? ""}`,
    );
  }
  const labelled = documents.filter(({ progress }) => progress !== "unlabelled");
  const judged = labelled.some(({ split }) => split === "test")
    ? labelled.filter(({ split }) => split === "test")
    : labelled;
  return {
    values,
    problems,
    unsettled: uniq(unsettled),
    judged: judged.length,
    missing: judged.filter(({ id }) => !values.has(id)).length,
  };
}

const PROBLEMS_SHOWN = 50;

/** How an upload would match the project's documents. */
export const previewPredictions = operation({
  input: filesInput,
  needs: "tune",
  async run(input) {
    const { values, problems, ...rest } = await readPredictions(input);
    return {
      ...rest,
      documents: values.size,
      problems: problems.slice(0, PROBLEMS_SHOWN),
      problemCount: problems.length,
    };
  },
});

/** Stores what another system predicted as a config that can be scored and compared, though not run. */
export const uploadPredictions = operation({
  input: filesInput.extend({
    name: configNameSchema,
    hours: hoursSchema.optional(),
    costPerPage: z.number().min(0).nullable(),
  }),
  needs: "tune",
  async run({ name, hours, costPerPage, ...input }, actor) {
    const { projectId } = input;
    const { values, unsettled } = await readPredictions(input);
    if (unsettled.length > 0)
      throw new DocTuneError("invalid", "Some dates or numbers can be read in two ways. Say which is meant.");
    const created = await withNumbering(projectId, async (transaction) => {
      const config = await addConfig(transaction, {
        projectId,
        name,
        hours,
        statedCost: costPerPage,
        author: "person",
        userId: actor.userId,
        reason: "Another system's predictions, as uploaded",
      });
      for (const some of chunk([...values], 1000)) {
        await transaction.uploadedPrediction.createMany({
          data: some.map(([documentId, each]) => ({ configId: config.id, documentId, values: each })),
        });
      }
      return config;
    });
    await evaluateConfig(actor, { projectId, configId: created.id });
    return created;
  },
});
