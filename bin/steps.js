// Runs a step of the build once, and again when its sources change.
import { spawn } from "node:child_process";
import { createHash } from "node:crypto";
import { once } from "node:events";
import fs from "node:fs";
import path from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { fileURLToPath } from "node:url";

export const ROOT = path.dirname(path.dirname(fileURLToPath(import.meta.url)));
export const at = (...parts) => path.join(ROOT, ...parts);
export const read = (file) => (fs.existsSync(at(file)) ? fs.readFileSync(at(file), "utf8") : "");

// A published package comes built, and has no lock file.
export const isCheckout = () => fs.existsSync(at("package-lock.json"));

export async function run(command, args, { env } = {}) {
  // On Windows, npm is a script that only a shell can run.
  const shell = command === "npm" && process.platform === "win32";
  const child = spawn(command, args, {
    cwd: ROOT,
    env: { ...process.env, ...env },
    stdio: ["ignore", "pipe", "pipe"],
    shell,
  });
  process.once("exit", () => child.kill());
  const output = [];
  for (const stream of [child.stdout, child.stderr]) stream.on("data", (chunk) => output.push(chunk));
  const [code] = await once(child, "close");
  if (code === 0) return;
  process.stderr.write(Buffer.concat(output));
  throw new Error(`"${[path.basename(command), ...args].join(" ")}" failed: its output is above.`);
}

function isAlive(pid) {
  try {
    return process.kill(pid, 0);
  } catch (error) {
    return error.code === "EPERM";
  }
}

/** Two commands started together must not build over each other. */
async function takeLock(name) {
  const lock = `dist/${name}.lock`;
  fs.mkdirSync(at("dist"), { recursive: true });
  for (;;) {
    try {
      fs.writeFileSync(at(lock), String(process.pid), { flag: "wx" });
      return () => fs.rmSync(at(lock), { force: true });
    } catch (error) {
      if (error.code !== "EEXIST") throw error;
      await sleep(200);
      const holder = Number(read(lock));
      if (!holder || holder === process.pid || !isAlive(holder)) fs.rmSync(at(lock), { force: true });
    }
  }
}

export async function step({ name, title, isDone, perform }) {
  if (!isCheckout() || isDone()) return;
  const release = await takeLock(name);
  const started = Date.now();
  const seconds = () => Math.round((Date.now() - started) / 1000);
  const ticker = setInterval(() => console.error(`${title}… ${seconds()} s`), 10_000);
  try {
    if (isDone()) return;
    console.error(`${title}…`);
    await perform();
  } finally {
    clearInterval(ticker);
    release();
  }
}

export function fingerprint(sources) {
  const hash = createHash("sha256");
  const visit = (file) => {
    if (file.endsWith(".test.ts")) return;
    const stats = fs.statSync(`${ROOT}/${file}`, { throwIfNoEntry: false });
    if (stats?.isDirectory()) for (const name of fs.readdirSync(at(file))) visit(`${file}/${name}`);
    else if (stats) hash.update(`${file} ${stats.size} ${stats.mtimeMs}\n`);
  };
  sources.forEach(visit);
  return hash.digest("hex");
}

/** A step that is done when `folder` was built from `sources` as they now stand. */
export function buildStep({ name, title, sources, folder, build }) {
  const stamp = `${folder}/.built-from`;
  const current = () => fingerprint([...sources, "package-lock.json", "bin/build.js"]);
  async function perform() {
    const before = current();
    await build();
    fs.writeFileSync(at(stamp), before);
  }
  return step({ name, title, perform, isDone: () => read(stamp) === current() });
}
