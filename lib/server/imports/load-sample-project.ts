import { mkdtemp, rm, writeFile } from "node:fs/promises";
import { tmpdir } from "node:os";
import path from "node:path";
import { z } from "zod";
import { changesTo } from "@/lib/labels/changes";
import { slotsUnder } from "@/lib/labels/places";
import { SCHEMA_WITH_CONVENTIONS } from "@/lib/sample/conventions";
import { SAMPLE_PROJECT } from "@/lib/sample/sample-schema";
import { fromJsonSchema } from "@/lib/schema/from-json-schema";
import { addExampleBaseline } from "@/lib/server/baselines/example-baseline";
import { compute } from "@/lib/server/compute";
import { db } from "@/lib/server/db";
import { operation } from "@/lib/server/operation";
import { createProject } from "@/lib/server/projects/create-project";
import { withProjectLocked } from "@/lib/server/store/projects";
import { writeLabel } from "@/lib/server/store/write-label";
import { importFiles } from "./import-files";
import type { IncomingFile } from "./import-report";

const LABELLED = 60;
/** Left for a newcomer to try the reviewer on: one of each layout. */
const UNLABELLED = 6;

const QUESTION = {
  field: "purchase_order",
  text: "Should this be filled in only when the customer's own order number is printed, or does any order reference count?",
};

async function writeFiles(folder: string): Promise<IncomingFile[]> {
  const files: IncomingFile[] = [];
  async function add(name: string, content: Uint8Array | string) {
    const file = { name, path: path.join(folder, String(files.length)) };
    await writeFile(file.path, content);
    files.push(file);
  }
  for (const { name, bytes, label, split } of await compute().sampleDocuments({
    documents: LABELLED,
    conventions: true,
  })) {
    await add(`${split}/${name}.pdf`, bytes);
    await add(`${split}/${name}.json`, JSON.stringify(label));
  }
  for (const { name, bytes } of await compute().sampleDocuments({ documents: UNLABELLED, scans: 0, seed: 2 })) {
    await add(`eval/new-${name}.pdf`, bytes);
  }
  return files;
}

function openQuestion(projectId: string, place: string): Promise<void> {
  return withProjectLocked(projectId, async (project, transaction) => {
    const { id: documentId } = await transaction.document.findFirstOrThrow({
      where: { projectId, split: "eval", label: { path: [place, "value"], string_contains: "" } },
      orderBy: { name: "asc" },
    });
    await transaction.question.create({ data: { projectId, documentId, place, text: QUESTION.text } });
    await writeLabel(transaction, {
      project,
      documentId,
      authorId: null,
      changes: (label) => changesTo(label, { [place]: { ...label[place], state: "unclear" } }),
    });
  });
}

/** Creates a project of generated invoices. Its split is given, so no scan has to be read before a run can start. */
export const loadSampleProject = operation({
  input: z.object({}),
  needs: "signed-in",
  async run(_, actor) {
    const schema = fromJsonSchema(SCHEMA_WITH_CONVENTIONS);
    const placeOf = (name: string) => slotsUnder(schema.fields.filter((field) => field.name === name))[0].place;
    const folder = await mkdtemp(path.join(tmpdir(), "doctune-sample-"));
    const { id } = await createProject(actor, { name: SAMPLE_PROJECT.name, schema, synthetic: true });
    try {
      const segmentBy = { by: "field", place: placeOf(SAMPLE_PROJECT.segmentField) };
      await db().project.update({ where: { id }, data: { segmentBy } });
      await importFiles(await writeFiles(folder), { projectId: id });
      await openQuestion(id, placeOf(QUESTION.field));
      await addExampleBaseline(id, schema);
      return { id };
    } catch (error) {
      await db().project.delete({ where: { id } });
      throw error;
    } finally {
      await rm(folder, { recursive: true, force: true });
    }
  },
});
