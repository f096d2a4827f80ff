import { beforeAll, expect, test } from "vitest";
import { POST } from "@/app/api/v1/[[...path]]/route";
import { db } from "@/lib/server/db";
import { evaluationProcessor } from "@/lib/server/evaluations/evaluate-config";
import { downloadBatch } from "@/lib/server/processing/download-batch";
import { lockResult } from "@/lib/server/store/settle-result";
import { useDatabase } from "./database";
import { type LiveOrders, liveOrders, workOff } from "./live-orders";
import { until } from "./orders-project";

useDatabase();

let orders: LiveOrders, places: Record<string, string>;
const TABLE = "Number,Vendor,City\nV1,LARCH HOLDINGS LTD,Leeds\nV2,Maple Holdings,York\nV3,Maple Holdings,Hull\n";

beforeAll(async () => {
  orders = await liveOrders();
  places = orders.places;
  const columns = { idColumn: "Number", textColumn: "Vendor" };
  await orders.as("addLookup", {
    name: "vendor",
    place: places.vendor,
    fileName: "a.csv",
    base64: btoa(TABLE),
    ...columns,
  });
});

test("a match gives its id, and no match or two wait for a reviewer, who chooses or corrects", async () => {
  const { as, process, result, correct } = orders;
  const [one, two, none, unknown] = await process("Larch", "Maple", "Lurch", "Rowan");
  expect(one).toMatchObject({ review: "none", lookups: { vendor: { status: "matched", id: "V1" } } });
  expect(two).toMatchObject({ review: "waiting", lookups: { vendor: { status: "several", id: null } } });
  expect(none.doubts).toEqual([{ pointer: "/vendor", reasons: ["No row of vendor matches."] }]);

  const offered = await as("searchLookup", { name: "vendor", query: "Maple Holdings" });
  expect(offered.slice(0, 2).map(({ about }) => about)).toEqual(["York", "Hull"]);
  await expect(as("chooseMatch", { jobId: two.id, name: "vendor", row: "V9" })).rejects.toThrow(/no row/);
  await as("chooseMatch", { jobId: two.id, name: "vendor", row: "V3" });
  await correct(two.id, { vendor: "Larch Holdings" });
  expect(await result(two.id)).toMatchObject({
    review: "reviewed",
    lookups: { vendor: { status: "chosen", id: "V3" } },
  });

  await correct(none.id, { vendor: "Lurch Holdings" });
  expect((await result(none.id)).review).toBe("waiting");
  await correct(none.id, { vendor: "Larch Holdings" });
  expect(await result(none.id)).toMatchObject({ review: "reviewed", lookups: { vendor: { id: "V1" } } });

  await as("chooseMatch", { jobId: unknown.id, name: "vendor", row: null });
  expect(await result(unknown.id)).toMatchObject({ review: "reviewed", lookups: { vendor: { id: null } } });

  const { body } = await downloadBatch(orders.admin, {
    projectId: orders.projectId,
    batchId: one.batchId,
    format: "csv",
  });
  const lines = Buffer.from(body).toString().trim().split(/\r?\n/);
  expect(lines.map((line) => line.split(",").at(-1))).toEqual(["Look-up: vendor", "V1", "V3", "V1", ""]);
});

test("a new table also reaches a document that was locked, and leaves alone one that it does not match", async () => {
  const [alder, birch, cedar] = await orders.process("Alder", "Birch", "Cedar");
  const file = { fileName: "b.csv", base64: btoa(`${TABLE}V7,Alder Holdings,\nV8,Birch Holdings,`) };
  let replacing: Promise<unknown>;
  await db().$transaction(
    async (transaction) => {
      await lockResult(transaction, { id: alder.id });
      replacing = orders.as("replaceLookupTable", { name: "vendor", ...file });
      await until(async () => (await orders.result(birch.id)).review === "none");
    },
    { timeout: 60_000 },
  );
  await replacing;
  const matched = await orders.result(alder.id);
  expect(matched).toMatchObject({ review: "none", lookups: { vendor: { id: "V7" } } });
  expect(matched.changedAt > alder.changedAt).toBe(true);
  expect(await orders.result(cedar.id)).toEqual(cedar);
});

test("a new table, sent through the API, lets waiting documents through, and so does removing the look-up", async () => {
  const [rowan, sloe] = await orders.process("Rowan", "Sloe");
  const { key } = await orders.as("createApiKey", { name: "ERP" });
  const replace = (body: string) =>
    POST(
      new Request("http://localhost/api/v1/lookups?lookup=vendor", {
        method: "POST",
        body,
        headers: { authorization: `Bearer ${key}` },
      }),
      { params: Promise.resolve({ path: ["lookups"] }) },
    );
  expect((await replace("Id,Name\n1,Rowan Holdings")).status).toBe(400);
  expect((await replace("a".repeat(21 * 2 ** 20))).status).toBe(413);
  expect(await (await replace(`${TABLE}V4,Rowan Holdings,\n,Sloe Holdings,`)).json()).toEqual({ rows: 4, skipped: 1 });
  expect(await orders.result(rowan.id)).toMatchObject({ review: "none", lookups: { vendor: { id: "V4" } } });
  expect((await orders.result(sloe.id)).review).toBe("waiting");

  await orders.as("removeLookup", { name: "vendor" });
  expect((await orders.result(sloe.id)).review).toBe("none");
  expect((await orders.result(rowan.id)).lookups.vendor.id).toBe("V4");
});

test("a duplicate is flagged, and waits only if the project asks for that", async () => {
  const { as, process, result, correct } = orders;
  const lines = ["Teak Holdings", "Stamp K50001"];
  const [first, copy] = await process(lines, lines);
  expect([first.duplicateOf, copy.duplicateOf, copy.review]).toEqual([null, first.id, "none"]);

  await as("setDuplicates", { duplicateFields: [places.vendor, places.code], holdsDuplicates: true });
  const alike = await process(...["a", "b", "c"].map((mark) => ["Yew Holdings", "Stamp K50002", mark]));
  const [original, ...others] = alike.toSorted(
    (a, b) => Number(a.duplicateOf !== null) - Number(b.duplicateOf !== null),
  );
  expect(others.map(({ duplicateOf, review }) => [duplicateOf, review])).toEqual(
    Array(2).fill([original.id, "waiting"]),
  );
  await as("releaseDocument", { jobId: others[0].id, hold: "duplicate" });
  expect(await result(others[0].id)).toMatchObject({ review: "reviewed", duplicateOf: original.id, doubts: [] });

  const [misread] = await process(["Yew Holdings", "Stamp K50003"]);
  await correct(misread.id, { code: "K50002" });
  expect(await result(misread.id)).toMatchObject({ review: "waiting", duplicateOf: original.id });

  await as("deleteBatch", { batchId: original.batchId });
  expect((await result(misread.id)).duplicateOf).toBeNull();
});

test("after a change of fields, what the live config still reads can be ticked, and what it does not is marked", async () => {
  const { as } = orders;
  const { schema: before } = await as("getProject");
  const [vendor] = before.fields.filter(({ name }) => name === "vendor");
  const schema = { ...before, fields: [vendor, { ...vendor, id: "buyer", name: "buyer" }] };
  await as("saveSchema", { before, schema });
  const { fields, duplicates } = await as("listLookups");
  expect(fields.map(({ name, isRead }) => [name, isRead])).toEqual([
    ["vendor", true],
    ["buyer", false],
    ["code", true],
  ]);
  await as("setDuplicates", duplicates);

  const configId = await orders.writeConfig({});
  const warnings = async () =>
    (await as("getApprovalChecks", { configId })).checks.flatMap(({ name, detail }) =>
      /fields/i.test(name) ? detail : [],
    );
  expect(await warnings()).toEqual(["Results will no longer have: code."]);
  await workOff(evaluationProcessor);
  expect(await warnings()).toEqual([expect.stringMatching(/no labelled value for: buyer\.$/), expect.any(String)]);
});
