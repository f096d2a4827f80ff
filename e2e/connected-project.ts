import { mkdir, readdir, readFile, rm, writeFile } from "node:fs/promises";
import path from "node:path";
import type { APIRequestContext } from "@playwright/test";
import { uniq } from "es-toolkit";
import { emlOf } from "@/test/mail";
import { hasDovecot, hasSeaweed, startBucket, startMailbox } from "@/test/services";
import { writeTextPdf } from "@/test/text-pdf";
import { startReceiver } from "@/test/webhook-receiver";
import { insist, until } from "./crashing";
import { callAs, expect } from "./fixtures";
import { projectWith } from "./reviewing";

/** A live project that reads the code of an order, and sends nothing to review. */
export async function codesProject(client: APIRequestContext, folder: string) {
  const call = callAs(client);
  const order = async (code: string) => readFile((await writeTextPdf(folder, [["Order", `Code: ${code}`]])).path);
  const files = {};
  for (const code of ["K1", "K2", "K3"])
    Object.assign(files, { [`${code}.pdf`]: await order(code), [`${code}.json`]: { code } });
  const { projectId } = await projectWith({ request: client }, files);
  const { schema } = await call("getProject", { projectId });
  const yaml = JSON.stringify({ schema, extract: { fields: { code: { pattern: "K\\d+" } } } });
  const { id: configId } = await call("createConfig", { projectId, yaml });
  await expect(() => call("approveConfig", { projectId, configId, seen: 0, note: "Test" })).toPass();
  await call("setProcessing", { projectId, percent: 0 });
  return { projectId, order };
}

/** Such a project with one source and one destination of each kind that this machine has a server for. */
export async function connectedProject({ client, folder }: { client: APIRequestContext; folder: string }) {
  const call = callAs(client);
  const [inbox, outbox] = ["in", "out"].map((name) => path.join(folder, name));
  const [{ projectId, order }, receiver, mailbox, bucket] = await Promise.all([
    codesProject(client, folder),
    startReceiver(),
    hasDovecot && startMailbox(),
    hasSeaweed && startBucket(path.join(folder, "s3")),
    ...[inbox, outbox].map((each) => mkdir(each)),
  ]);
  const add = (settings, secret = "") => call("addConnection", { projectId, name: settings.kind, settings, secret });

  const { signingKey } = await add({ kind: "webhook", url: receiver.url, isPrivate: true });
  await add({ kind: "to-folder", path: outbox });
  await add({ kind: "from-folder", path: inbox, quietSeconds: 1 });
  const sources = [(name, bytes) => writeFile(path.join(inbox, name), bytes)];
  if (mailbox) {
    await add(mailbox.settings, mailbox.password);
    sources.push((name, bytes) => mailbox.client.append("INBOX", emlOf(name, [{ name, bytes }])));
  }
  if (bucket) {
    const { DOCTUNE_S3_URL: url, AWS_ACCESS_KEY_ID: accessKeyId, AWS_SECRET_ACCESS_KEY: secret } = bucket.env;
    for (const kind of ["to-bucket", "from-bucket"])
      await add({ kind, url, accessKeyId, prefix: "orders/", isPrivate: true }, secret);
    sources.push((name, body) => bucket.object(`orders/${name}`, { method: "PUT", body }));
  }
  const headers = { authorization: `Bearer ${(await call("createApiKey", { projectId, name: "Test" })).key}` };
  const codes: string[] = [];

  return {
    /** Puts a new order in each source. */
    async feed() {
      for (const put of sources) {
        const code = `K${100 + codes.length}`;
        codes.push(code);
        await put(`${code}.pdf`, await order(code));
      }
    },
    /** Each order is one document, whose result has reached every destination, under one event id. */
    async expectEachOnce() {
      const { results } = await until(
        async () => (await client.get("/api/v1/documents?limit=1000", { headers })).json(),
        ({ results }) => results.filter(({ status }) => status !== "queued").length >= codes.length,
      );
      expect(results.map(({ values }) => values.code).sort()).toEqual(codes);
      await insist(async () => {
        const events = uniq(receiver.events(signingKey).map(({ id, data }) => `${data.values.code} ${id}`));
        expect(events.map((event) => event.split(" ")[0]).sort()).toEqual(codes);
        const names = results.map(({ id }) => `${id}.json`);
        expect((await readdir(outbox)).filter((name) => name.endsWith(".json")).sort()).toEqual(names.sort());
        for (const name of bucket ? names : []) expect(await bucket.statusOf(`orders/${name}`, "HEAD")).toBe(200);
      });
    },
    async stop() {
      for (const server of [receiver, mailbox, bucket]) if (server) await server.stop();
      await rm(folder, { recursive: true, force: true, maxRetries: 3 });
    },
  };
}
