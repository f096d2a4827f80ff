// Three people, one of them in two tabs, work on one project in orders that fast-check draws.
import { randomUUID } from "node:crypto";
import { mkdir, writeFile } from "node:fs/promises";
import path from "node:path";
import fc from "fast-check";
import { afterAll, beforeAll, expect, test } from "vitest";
import { labelCells } from "@/lib/labels/cells";
import { textOf } from "@/lib/labels/describe";
import { fromJsonSchema } from "@/lib/schema/from-json-schema";
import { db } from "@/lib/server/db";
import { homePath } from "@/lib/server/home";
import { importFiles } from "@/lib/server/imports/import-files";
import { operations } from "@/lib/server/operations";
import { outputOf } from "@/lib/server/store/results";
import { startWorkers } from "@/worker/processors";
import { createActor, useDatabase } from "./database";
import { evaluated, ordersProject } from "./orders-project";
import { delivered, SimulatedTab, simulateBrowser } from "./simulated-tab";
import { tinyOrder } from "./tiny-order";

useDatabase();

const text = { type: "string" };
const items = { type: "array", items: { type: "object", properties: { product: text } } };
/** What the field `code` can be changed to. */
const KINDS = { text, number: { type: "number" }, list: { type: "array", items: text }, removed: undefined };
const fieldsWith = (code) => ({ type: "object", properties: { vendor: text, ...(code && { code }), items } });

let folder: string, stopWorkers: () => Promise<void>;

beforeAll(async () => {
  folder = homePath("orders", "dropped");
  await mkdir(folder, { recursive: true });
  await writeFile(path.join(folder, "schema.json"), JSON.stringify(fieldsWith(text)));
  for (const index of [0, 1, 2, 3]) await writeFile(path.join(folder, `${index}.pdf`), (await tinyOrder(index)).bytes);
  // A config goes live only once it has been measured on some labels.
  for (const index of [2, 3]) await writeFile(path.join(folder, `${index}.json`), '{"vendor": null}');
  stopWorkers = startWorkers(["evaluation", "process"]);
  simulateBrowser();
});
afterAll(() => stopWorkers());

/** A project with two documents to label and two results to review, and the model of what people have entered in it. */
async function newWorld() {
  const project = await ordersProject(folder);
  const { projectId, as } = project;
  const configId = await project.writeConfig({ method: "names" });
  await evaluated();
  await project.approve(configId);
  await as("setProcessing", { percent: 100 });
  const jobs = await (await project.send(2)).done();
  const documents = await db().document.findMany({ where: { projectId }, orderBy: { name: "asc" } });
  const people = [project.admin, await createActor({ projectId }), await createActor({ projectId })];
  const tabs = [...people, people[0]].map((actor) => new SimulatedTab(randomUUID(), actor, projectId));
  for (const tab of tabs) {
    await tab.reload();
    await tab.open(documents[0].id);
  }

  const drafts = jobs.flatMap(({ values }) => [
    values.vendor,
    values.code,
    ...(values.items ?? []).map((row) => row.product),
  ]);
  const whole = new Set<string>(["", ...drafts.map(textOf)]);
  return {
    ...{ projectId, as, tabs, jobs, documents, whole },
    configSchema: (await as("getProject")).schema,
    /** The last value that each tab finished typing at each place. */
    finished: new Map<string, { documentId: string; text: string }>(),
    /** No value is the start of another, so a fragment is never taken for one. */
    newValue(prefix = "") {
      const value = `${prefix}${1000 + whole.size}`;
      whole.add(value);
      return value;
    },
  };
}
type World = Awaited<ReturnType<typeof newWorld>>;

const looksRight = ({ whole }: World, tab: SimulatedTab, field: string) =>
  tab.reads(field).every((value) => whole.has(value));

const action = (weight: number, parameters: object, run: (world: World, tab: SimulatedTab, drawn) => unknown) => ({
  weight,
  parameters,
  run,
});
const field = fc.constantFrom("/code", "/code", "/vendor", "/items");
const oneOfTwo = fc.nat(1);

const fieldsChange = fc.record({
  kind: fc.constantFrom("text", "number", ...Object.keys(KINDS)),
  renames: fc.boolean(),
});

async function changeFields({ as }: World, { kind, renames }) {
  const schema = fromJsonSchema(fieldsWith(KINDS[kind]));
  if (renames) schema.fields[0].name = "supplier";
  await as("saveSchema", { before: (await as("getProject")).schema, schema });
}

const ACTIONS = {
  /** Begins a value, or finishes the one that was begun and presses Enter without a look at the screen. */
  type: action(
    20,
    {
      field,
      row: oneOfTwo,
      prefix: fc.constantFrom("", "AB-"),
      saves: fc.boolean(),
      insists: fc.boolean(),
      midWord: fc.option(fieldsChange, { freq: 2 }),
    },
    async (world, tab, drawn) => {
      const keyOf = ({ place }) => `${tab.actor.userId} ${tab.id} ${tab.editor.ids.documentId} ${place}`;
      if (!tab.intent) {
        if (drawn.insists) await tab.takeOver();
        if (!tab.begin(drawn.field, drawn.row, world.newValue(drawn.prefix))) return;
        world.finished.delete(keyOf({ place: tab.intent.field }));
        tab.type(3);
        return drawn.saves && tab.editor.flush();
      }
      if (drawn.midWord && tab.intent.field === "/code") await changeFields(world, drawn.midWord);
      tab.type(Number.POSITIVE_INFINITY);
      if (!tab.intent) return;
      const { place, field, text } = tab.intent;
      world.finished.set(keyOf({ place: field }), { documentId: tab.editor.ids.documentId, text });
      // A table is confirmed whole, after a look at it.
      if (place === field || looksRight(world, tab, field)) await tab.confirm(field);
      tab.intent = undefined;
    },
  ),
  accept: action(
    2,
    { field },
    (world, tab, { field }) => !tab.intent && looksRight(world, tab, field) && tab.confirm(field),
  ),
  autosave: action(2, {}, (_, tab) => tab.editors.flush()),
  poll: action(3, {}, (_, tab) => tab.editor?.refresh()),
  takeOver: action(2, {}, (_, tab) => tab.takeOver()),
  choose: action(2, { take: fc.constantFrom("saved", "set-aside") }, (_, tab, { take }) => {
    if (!tab.state || tab.intent) return;
    tab.editor.resolve(
      tab.state.review.conflicts.map(({ place }) => place),
      take,
    );
    return tab.editor.flush();
  }),
  reload: action(1, {}, (_, tab) => tab.reload()),
  network: action(2, { network: fc.constantFrom("up", "up", "down", "loses-replies") }, (_, tab, { network }) => {
    tab.network = network;
  }),
  leasesRunOut: action(1, {}, () => db().documentLease.updateMany({ data: { heldUntil: new Date(0) } })),
  openDocument: action(1, { index: oneOfTwo }, ({ documents }, tab, { index }) => tab.open(documents[index].id)),
  openResult: action(1, { index: fc.constantFrom(0, 0, 1) }, async ({ projectId, jobs }, tab, { index }) => {
    const { documentId } = await operations.openReview(tab.actor, { projectId, jobId: jobs[index].id });
    await tab.open(documentId);
  }),
  changeFields: action(2, { fieldsChange }, (world, _, { fieldsChange }) => changeFields(world, fieldsChange)),
  importLabels: action(1, { index: oneOfTwo }, async ({ projectId, newValue }, _, { index }) => {
    const file = { name: `${index}.json`, path: homePath(`${randomUUID()}.json`) };
    await writeFile(file.path, JSON.stringify({ code: newValue(), items: [{ product: newValue() }] }));
    await importFiles([file], { projectId });
  }),
};

const steps = fc.array(
  fc.oneof(
    ...Object.entries(ACTIONS).map(([name, { weight, parameters }]) => ({
      weight,
      arbitrary: fc.record({ name: fc.constant(name), tab: fc.constantFrom(0, 0, 1, 1, 2, 3), ...parameters }),
    })),
  ),
  { minLength: 150, maxLength: 150 },
);

async function resultsOf({ projectId }: World) {
  const jobs = await db().job.findMany({ where: { projectId }, orderBy: { position: "asc" } });
  return jobs.map((job) => ({
    documentId: job.documentId,
    shown: [job.review, job.corrected ?? outputOf(job).values],
  }));
}

/** Returns how many confirmed values it checked. */
async function checkLabels({ projectId, whole, configSchema }: World): Promise<number> {
  const project = await db().project.findUnique({ where: { id: projectId }, include: { documents: true } });
  let count = 0;
  for (const { label, split } of project.documents) {
    // A result is reviewed in its config's fields.
    const schema = split ? project.schema : configSchema;
    for (const { field, entry, slot } of labelCells(schema, label)) {
      if (label[slot.place].state !== "confirmed" || entry.value === null) continue;
      expect([...whole], "values that somebody entered whole").toContain(textOf(entry.value));
      expect(typeof entry.value).toBe(field.type ? "number" : "string");
      count++;
    }
  }
  return count;
}

/** Going back through a history, each change made what the next one began from: none replaced a value unseen. */
async function checkHistories({ projectId, as }: World): Promise<void> {
  for (const { id, label } of await db().document.findMany({ where: { projectId } })) {
    for (const { changes } of await as("getHistory", { documentId: id })) {
      for (const { place, before, after } of changes.filter(({ setAside }) => !setAside)) {
        expect(label[place] ?? null, `what was replaced at ${place}`).toEqual(after);
        label[place] = before;
      }
    }
  }
}

test("every confirmed value was entered whole, nothing typed is lost, and no result changes by itself", async () => {
  const met = { confirmed: 0, setAside: 0, corrections: 0 };
  const property = fc.asyncProperty(steps, async (drawn) => {
    const world = await newWorld();
    const reconnecting = world.tabs.flatMap((_, tab) => [
      { name: "network", tab, network: "up" },
      { name: "autosave", tab },
    ]);
    let results = await resultsOf(world);

    for (const step of [...drawn, ...reconnecting]) {
      delivered.length = 0;
      await ACTIONS[step.name].run(world, world.tabs[step.tab], step);
      const earlier = results;
      results = await resultsOf(world);
      for (const [index, { documentId, shown }] of results.entries()) {
        if (!delivered.some((save) => save.documentId === documentId)) expect(shown).toEqual(earlier[index].shown);
      }
      if (delivered.length > 0 || ["changeFields", "importLabels"].includes(step.name))
        met.confirmed += await checkLabels(world);
    }

    for (const { editors } of world.tabs)
      expect(editors.find(({ isSaved }) => !isSaved)?.getState().saveFailure).toBeUndefined();
    await checkHistories(world);
    for (const { documentId, text } of world.finished.values()) {
      const changes = (await world.as("getHistory", { documentId })).flatMap(({ changes }) => changes);
      expect(
        changes.map(({ after }) => textOf(after?.value)),
        "the history",
      ).toContain(text);
      met.setAside += Number(changes.some(({ after, setAside }) => setAside && after?.value === text));
    }
    met.corrections += await db().job.count({
      where: { projectId: world.projectId, document: { revision: { gt: 0 } } },
    });
  });
  await fc.assert(property, { seed: Number(process.env.DOCTUNE_SEED ?? 1), numRuns: 4, endOnFailure: true });
  expect(
    Object.entries(met).filter(([, count]) => count === 0),
    "what the steps never led to",
  ).toEqual([]);
});

test("Review passes over what someone else has open", async () => {
  const { projectId, jobs, tabs } = await newWorld();
  const nextFor = ({ actor, id }: SimulatedTab) => operations.getNextReview(actor, { projectId, tab: id });
  for (const [index, tab] of tabs.slice(0, 2).entries()) {
    const { jobId } = await nextFor(tab);
    expect(jobId).toBe(jobs[index].id);
    await tab.open((await operations.openReview(tab.actor, { projectId, jobId })).documentId);
  }
  expect(await nextFor(tabs[3])).toEqual({ jobId: null, waiting: 2, withOthers: 2 });
  await tabs[0].open();
  expect((await nextFor(tabs[2])).jobId).toBe(jobs[0].id);
});
