// Real servers for the tests that need them, where the machine has their programs.
import { execFileSync, spawn, spawnSync } from "node:child_process";
import { existsSync } from "node:fs";
import { chmod, mkdir, mkdtemp, rm, writeFile } from "node:fs/promises";
import { tmpdir, userInfo } from "node:os";
import path from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { AwsClient } from "aws4fetch";
import getPort from "get-port";
import { ImapFlow } from "imapflow";

export const hasRedis = spawnSync("redis-server", ["--version"]).status === 0;
export const hasLibreOffice = spawnSync("sh", ["-c", "command -v soffice"]).status === 0;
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
  const object = (name: string, init?: RequestInit) => client.fetch(`${url}/${name}`, init);
  return { env, statusOf, object, stop: () => server.kill("SIGKILL") };
}

export const hasDovecot = existsSync("/usr/lib/dovecot/imap");

/** One user's mailbox on Dovecot, without TLS. */
export async function startMailbox() {
  const folder = await mkdtemp(path.join(tmpdir(), "doctune-imap-"));
  await mkdir(path.join(folder, "mail"));
  await Promise.all([chmod(folder, 0o755), chmod(path.join(folder, "mail"), 0o777)]);
  const [port, user, password] = [await getPort(), "invoices", "for-this-test"];
  // Dovecot will not keep mail, or take logins, as root.
  const { uid, gid, username } = userInfo();
  const group = execFileSync("id", ["-gn"], { encoding: "utf8" }).trim();
  const own =
    uid === 0
      ? ""
      : `default_internal_user = ${username}\ndefault_internal_group = ${group}\ndefault_login_user = ${username}`;
  const settings = `
    ${own}
    base_dir = ${folder}/run
    state_dir = ${folder}/run
    log_path = ${folder}/log
    protocols = imap
    listen = 127.0.0.1
    ssl = no
    auth_failure_delay = 0
    first_valid_uid = 1
    mail_location = maildir:${folder}/mail/box
    passdb {
      driver = static
      args = password=${password}
    }
    userdb {
      driver = static
      args = uid=${uid || "nobody"} gid=${gid || "nogroup"} home=${folder}/mail
    }
    service anvil {
      chroot =
    }
    service imap-login {
      chroot =
      inet_listener imap {
        port = ${port}
      }
    }
  `;
  await writeFile(path.join(folder, "dovecot.conf"), `${settings}\n`);
  const server = spawn("/usr/sbin/dovecot", ["-F", "-c", path.join(folder, "dovecot.conf")], { stdio: "inherit" });
  async function connect(): Promise<ImapFlow> {
    const client = new ImapFlow({ host: "127.0.0.1", port, auth: { user, pass: password }, logger: false });
    try {
      await client.connect();
      return client;
    } catch (error) {
      if (error.code !== "ECONNREFUSED" || server.exitCode !== null) throw error;
      return sleep(100).then(connect);
    }
  }
  const client = await connect();
  return {
    settings: { kind: "from-mailbox" as const, host: "127.0.0.1", port, user, isPrivate: true },
    password,
    client,
    async stop() {
      client.close();
      server.kill();
      await rm(folder, { recursive: true, force: true, maxRetries: 3 });
    },
  };
}
