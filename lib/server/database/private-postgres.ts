import { type ChildProcess, execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import fs from "node:fs";
import { setTimeout as sleep } from "node:timers/promises";
import getPort, { clearLockedPorts } from "get-port";
import pg from "pg";
import { DocTuneError, messageOf } from "@/lib/errors";
import { homePath } from "@/lib/server/home";
import { keptSecret } from "@/lib/server/secrets";
import { findPostgres, POSTGRES_USER, programIn } from "./postgres-programs";

/** Every process that uses the private Postgres shares this lock, and the last to leave stops the server. */
const IN_USE = 7_001;
const START_MILLISECONDS = 60_000;

const inFolder = (...parts: string[]) => homePath("postgres", ...parts);
const urlFor = (port: number) => `postgresql://doctune:${keptSecret("postgres-password")}@127.0.0.1:${port}/postgres`;

/** Empty for a file that is missing, as Postgres's own can be from one moment to the next. */
function readText(file: string): string {
  try {
    return fs.readFileSync(file, "utf8");
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code === "ENOENT") return "";
    throw error;
  }
}

function runningServer(): { pid: number; port: number } {
  const lines = readText(inFolder("data/postmaster.pid")).split("\n");
  return { pid: Number(lines[0]), port: Number(lines[3]) };
}

// "nobody" may be unable to walk down to a home folder of root's, so it is handed the folder already open.
const asPostgresSees = (name: string) =>
  POSTGRES_USER && process.platform === "linux" ? `/proc/self/fd/3/${name}` : inFolder(name);

function launch(program: string, args: string[]): ChildProcess {
  const log = fs.openSync(inFolder("log"), "a");
  const folder = POSTGRES_USER ? [fs.openSync(inFolder(), "r")] : [];
  // Detached, so that Ctrl-C reaches the processes that use the database first.
  const child = spawn(program, args, {
    ...POSTGRES_USER,
    cwd: "/",
    env: { PATH: process.env.PATH, LC_ALL: "C" } as unknown as NodeJS.ProcessEnv,
    detached: true,
    stdio: ["ignore", log, log, ...folder],
    windowsHide: true,
  });
  for (const descriptor of [log, ...folder]) fs.closeSync(descriptor);
  return child;
}

const logLength = () => fs.statSync(inFolder("log"), { throwIfNoEntry: false })?.size ?? 0;

/** Gives the first reason that Postgres logged after the byte `since`. */
function failure(what: string, since: number, cause: unknown): DocTuneError {
  const logged = logLength() > since ? fs.readFileSync(inFolder("log")).toString("utf8", since) : "";
  const reason = /(?:FATAL|PANIC|error): +(.*)/.exec(logged)?.[1] ?? messageOf(cause);
  return new DocTuneError("unavailable", `${what}: ${reason} (see ${inFolder("log")})`, { cause });
}

async function createData(): Promise<void> {
  const draft = `new-${process.pid}`;
  const password = `${draft}-password`;
  fs.mkdirSync(inFolder(), { recursive: true, mode: 0o700 });
  fs.writeFileSync(inFolder(password), keptSecret("postgres-password"), { mode: 0o600 });
  try {
    if (POSTGRES_USER)
      for (const name of ["", password]) fs.chownSync(inFolder(name), POSTGRES_USER.uid, POSTGRES_USER.gid);
    const since = logLength();
    const initdb = launch(programIn(findPostgres(), "initdb"), [
      `--pgdata=${asPostgresSees(draft)}`,
      `--pwfile=${asPostgresSees(password)}`,
      ...["--username=doctune", "--auth=scram-sha-256", "--encoding=UTF8", "--locale=C"],
    ]);
    const [code] = await once(initdb, "exit");
    if (code !== 0) throw failure("The database could not be created", since, `initdb ended with code ${code}`);
    if (!fs.existsSync(inFolder("data"))) fs.renameSync(inFolder(draft), inFolder("data"));
  } finally {
    for (const name of [draft, password]) fs.rmSync(inFolder(name), { recursive: true, force: true });
  }
}

const programForData = (name: string) => programIn(findPostgres(Number(readText(inFolder("data/PG_VERSION")))), name);

async function startServer(fixedPort?: number): Promise<ChildProcess> {
  // Keeping the port lets other processes find the server again after a crash.
  clearLockedPorts();
  const lastPort = /port=(\d+)/.exec(readText(inFolder("data/postmaster.opts")))?.[1];
  const port = fixedPort ?? (await getPort({ host: "127.0.0.1", port: Number(lastPort) || undefined }));
  const server = launch(programForData("postgres"), [
    ...["-D", asPostgresSees("data"), `--port=${port}`, "--listen_addresses=127.0.0.1", "--unix_socket_directories="],
    // Failed statements would put documents' values in the log.
    ...["--jit=off", "--log_min_error_statement=panic", "--log_error_verbosity=terse", "--max_connections=200"],
  ]);
  server.unref();
  return server;
}

async function join(): Promise<{ url: string; client: pg.Client }> {
  const { port } = runningServer();
  if (!port) throw new Error("it did not start");
  const url = urlFor(port);
  const client = new pg.Client({ connectionString: url, connectionTimeoutMillis: 5000 });
  // Whoever holds the client learns of a lost connection from its "end" event.
  client.on("error", () => {});
  await client.connect();
  await client.query("SELECT pg_advisory_lock_shared($1)", [IN_USE]);
  return { url, client };
}

/** Joins the private Postgres of this home folder, which is first created and started if need be. */
export async function joinPrivatePostgres(fixedPort?: number): Promise<{ url: string; client: pg.Client }> {
  if (!fs.existsSync(inFolder("data"))) await createData();
  const deadline = Date.now() + START_MILLISECONDS;
  const since = logLength();
  let server: ChildProcess | undefined;
  for (let starts = 0; ; await sleep(40)) {
    try {
      return await join();
    } catch (error) {
      if (Date.now() > deadline || starts > 6) throw failure("Postgres could not be started", since, error);
      // A start fails while another process is starting or stopping the server, or a killed one's children linger.
      if (!server || server.exitCode !== null || server.signalCode !== null) {
        await sleep(400 * starts++);
        server = await startServer(fixedPort);
      }
    }
  }
}

export async function leavePrivatePostgres(client: pg.Client): Promise<void> {
  await client.query("SELECT pg_advisory_unlock_shared($1)", [IN_USE]);
  const { rows } = await client.query("SELECT pg_try_advisory_lock($1) AS last", [IN_USE]);
  const { pid } = runningServer();
  // A server whose pid file was deleted stops by itself within a minute. Signalling 0 would interrupt our own process group.
  if (rows[0].last && pid > 0) {
    // Windows has no signals. Node would end the server at once, and pg_ctl asks it to stop.
    if (process.platform === "win32") execFileSync(programForData("pg_ctl"), ["kill", "INT", String(pid)]);
    else process.kill(pid, "SIGINT");
    const deadline = Date.now() + START_MILLISECONDS;
    while (runningServer().pid === pid && Date.now() < deadline) await sleep(20);
  }
  await client.end();
}
