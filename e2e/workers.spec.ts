import { spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import { mkdir, readdir, readFile, rm, writeFile } from "node:fs/promises";
import path from "node:path";
import { request, test } from "@playwright/test";
import { AwsClient } from "aws4fetch";
import getPort from "get-port";
import { hashBytes } from "@/lib/hash";
import { generateSample } from "@/lib/sample/generate-sample";
import { DOCTUNE, doctune, environmentFor, startServer } from "@/test/server";
import { writeSmallSample } from "@/test/small-sample";
import { callAs, expect, join, temporaryHome } from "./fixtures";

const KEYS = { accessKeyId: "doctune", secretAccessKey: "for this test" };

/** A bucket on SeaweedFS, which checks signatures as S3 does. */
async function startBucket(folder: string) {
  await mkdir(folder);
  const credentials = [{ accessKey: KEYS.accessKeyId, secretKey: KEYS.secretAccessKey }];
  const identities = [{ name: "doctune", credentials, actions: ["Admin", "Read", "Write"] }];
  await writeFile(path.join(folder, "s3.json"), JSON.stringify({ identities }));
  const port = await getPort();
  const args = [
    "server",
    "-s3",
    "-dir=.",
    "-s3.config=s3.json",
    "-ip=127.0.0.1",
    "-master.telemetry=false",
    "-master.volumeSizeLimitMB=16",
    "-volume.max=20",
    `-s3.port=${port}`,
    "-s3.port.iceberg=0",
  ];
  for (const name of [
    "master.port",
    "master.port.grpc",
    "volume.port",
    "volume.port.grpc",
    "filer.port",
    "filer.port.grpc",
    "s3.port.grpc",
  ]) {
    args.push(`-${name}=${await getPort()}`);
  }
  const server = spawn("weed", args, { cwd: folder, stdio: "ignore" });
  const url = `http://127.0.0.1:${port}/documents`;
  const client = new AwsClient({ ...KEYS, service: "s3", retries: 0 });
  const statusOf = (name: string, method = "GET") =>
    client.fetch(`${url}/${name}`, { method }).then(
      ({ status }) => status,
      () => 0,
    );
  return { url, statusOf, stop: () => server.kill("SIGKILL") };
}

if (spawnSync("weed", ["version"]).status === 0) {
  test("workers that share no disk split a batch between them", async () => {
    test.setTimeout(600_000);
    const root = await temporaryHome();
    const at = (...parts: string[]) => path.join(root, ...parts);
    const bucket = await startBucket(at("bucket"));
    const stops: (() => unknown)[] = [bucket.stop];
    try {
      await expect.poll(() => bucket.statusOf("", "PUT"), { timeout: 120_000 }).toBe(200);
      const env = {
        DOCTUNE_S3_URL: bucket.url,
        AWS_ACCESS_KEY_ID: KEYS.accessKeyId,
        AWS_SECRET_ACCESS_KEY: KEYS.secretAccessKey,
      };
      const server = await startServer(at("web"), ["--no-sample", "--queues", "import"], env);
      stops.unshift(server.stop);
      await writeSmallSample(at("sample"), { eval: 6, test: 2 });
      expect(
        await doctune(at("web"), ["optimize", at("sample"), "--out", at("out"), "--iterations", "1"], env),
      ).toMatchObject({ code: 0 });

      const port = (await readFile(at("web/postgres/data/postmaster.pid"), "utf8")).split("\n")[3];
      const DATABASE_URL = `postgresql://doctune:${await readFile(at("web/postgres-password"), "utf8")}@127.0.0.1:${port}/postgres`;
      for (const name of ["one", "two"]) {
        const worker = spawn(process.execPath, [DOCTUNE, "worker", "--queues", "process"], {
          env: environmentFor(at(name), { ...env, DATABASE_URL }),
        });
        const exited = once(worker, "exit");
        stops.unshift(() => worker.kill() && exited);
        await once(worker.stderr, "data");
      }

      const client = await request.newContext({ baseURL: server.url });
      const call = callAs(client);
      await join(client, server.adminLink, "Admin");
      const [{ id: projectId }] = await call("listProjects", {});
      const [{ id: runId }] = await call("listRuns", { projectId });
      const configId = (await call("getRun", { projectId, runId })).iterations.findLast(({ kept }) => kept).config.id;
      await call("approveConfig", { projectId, configId, seen: 0 });
      const headers = { authorization: `Bearer ${(await call("createApiKey", { projectId, name: "Test" })).key}` };

      const multipart = new FormData();
      const hashes: string[] = [];
      for await (const { name, bytes } of generateSample({ documents: 40, scans: 0, seed: 5 })) {
        multipart.append("file", new Blob([bytes]), name);
        hashes.push(hashBytes(bytes));
      }
      const batch = await (await client.post("/api/v1/batches?wait=200", { headers, multipart, timeout: 0 })).json();
      expect(batch).toMatchObject({ documents: 40, queued: 0, failed: 0 });

      const fetchedBy = async (name: string) =>
        (await readdir(at(name, "files"), { recursive: true })).filter((file) => hashes.includes(path.basename(file)))
          .length;
      const shares = [await fetchedBy("one"), await fetchedBy("two")];
      expect(Math.min(...shares)).toBeGreaterThan(0);
      expect(shares[0] + shares[1]).toBe(40);

      expect(await bucket.statusOf(hashes[0])).toBe(200);
      await client.delete(`/api/v1/batches/${batch.id}`, { headers });
      expect(await bucket.statusOf(hashes[0])).toBe(404);
    } finally {
      for (const stop of stops) await stop();
      await rm(root, { recursive: true, force: true });
    }
  });
}
