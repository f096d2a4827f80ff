// Real servers for the tests that need them, where the machine has their programs.
import { spawn, spawnSync } from "node:child_process";
import { mkdir, writeFile } from "node:fs/promises";
import path from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { AwsClient } from "aws4fetch";
import getPort from "get-port";

export const hasRedis = spawnSync("redis-server", ["--version"]).status === 0;
export const hasSeaweed = spawnSync("weed", ["version"]).status === 0;

/** A Redis that keeps nothing, so that killing it also empties it. */
export async function forgetfulRedis() {
  const port = await getPort();
  const start = () =>
    spawn("redis-server", ["--port", String(port), "--bind", "127.0.0.1", "--save", ""], { stdio: "ignore" });
  let server = start();
  return {
    url: `redis://127.0.0.1:${port}`,
    crash() {
      server.once("exit", () => {
        server = start();
      });
      server.kill("SIGKILL");
    },
    stop: () => server.kill(),
  };
}

const KEYS = { accessKeyId: "doctune", secretAccessKey: "for this test" };

/** A bucket on SeaweedFS, which checks signatures as S3 does. */
export async function startBucket(folder: string) {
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
  while ((await statusOf("", "PUT")) !== 200 && server.exitCode === null) await sleep(200);
  const env = { DOCTUNE_S3_URL: url, AWS_ACCESS_KEY_ID: KEYS.accessKeyId, AWS_SECRET_ACCESS_KEY: KEYS.secretAccessKey };
  return { env, statusOf, stop: () => server.kill("SIGKILL") };
}
