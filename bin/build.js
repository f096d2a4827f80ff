// Installs and builds whatever a checkout lacks. It runs before any package is installed, so it imports none.
import { spawn } from "node:child_process";
import { createHash } from "node:crypto";
import { once } from "node:events";
import fs from "node:fs";
import os from "node:os";
import path from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { fileURLToPath } from "node:url";

export const ROOT = path.dirname(path.dirname(fileURLToPath(import.meta.url)));
const at = (...parts) => path.join(ROOT, ...parts);
const read = (file) => (fs.existsSync(at(file)) ? fs.readFileSync(at(file), "utf8") : "");

// A published package comes built, and has no lock file.
const isCheckout = fs.existsSync(at("package-lock.json"));

async function run(command, args, { env, cwd = ROOT } = {}) {
  const child = spawn(command, args, { cwd, env: { ...process.env, ...env }, stdio: ["ignore", "pipe", "pipe"] });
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

async function step({ name, title, isDone, perform }) {
  if (!isCheckout || isDone()) return;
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

function fingerprint(sources) {
  const hash = createHash("sha256");
  const visit = (file) => {
    const stats = fs.statSync(at(file), { throwIfNoEntry: false });
    if (stats?.isDirectory()) for (const name of fs.readdirSync(at(file))) visit(`${file}/${name}`);
    else if (stats && !file.endsWith(".test.ts")) hash.update(`${file} ${stats.size} ${stats.mtimeMs}\n`);
  };
  sources.forEach(visit);
  return hash.digest("hex");
}

/** A step that is done when `folder` was built from `sources` as they now stand. */
function buildStep({ name, title, sources, folder, build }) {
  const stamp = `${folder}/.built-from`;
  const current = () => fingerprint([...sources, "package-lock.json", "bin/build.js"]);
  async function perform() {
    const before = current();
    await build();
    fs.writeFileSync(at(stamp), before);
  }
  return step({ name, title, perform, isDone: () => read(stamp) === current() });
}

function packagesAreInstalled() {
  const installed = JSON.parse(read("node_modules/.package-lock.json") || "{}").packages ?? {};
  return Object.entries(JSON.parse(read("package-lock.json")).packages).every(
    ([name, wanted]) => !name || wanted.optional || installed[name]?.version === wanted.version,
  );
}

// The install scripts only download engines and GPU libraries that DocTune does not use.
const INSTALL = ["install", "--global=false", "--no-audit", "--ignore-scripts", "--include=dev", "--prefer-offline"];

/**
 * A package installed from git without its scripts is not built, and Next.js cannot build inside node_modules.
 * It is copied to a folder where it can stand as a checkout. Returns that folder, or nothing for any other package.
 */
export async function copyToBuild() {
  if (isCheckout || fs.existsSync(at("dist/cli.js"))) return undefined;
  const caches = process.env.XDG_CACHE_HOME || path.join(os.homedir(), ".cache");
  const copy = path.join(caches, "doctune", fingerprint(["package.json", "lib"]).slice(0, 16));
  if (fs.existsSync(path.join(copy, "package-lock.json"))) return copy;
  console.error(`This package came unbuilt. Building it in ${copy}, once…`);
  fs.cpSync(ROOT, copy, { recursive: true, filter: (source) => source !== at("node_modules") });
  await run("npm", INSTALL, { cwd: copy });
  return copy;
}

/** Everything but the web app: the packages, the database client, and dist/. */
export async function ensureCode() {
  const [major, minor] = process.versions.node.split(".").map(Number);
  if (major < 20 || (major === 20 && minor < 19))
    throw new Error(`Node 20.19 or later is needed, not ${process.version}.`);
  await step({
    name: "packages",
    title: "Installing packages",
    isDone: packagesAreInstalled,
    perform: () => run("npm", [...INSTALL, "--no-save"]),
  });
  await buildStep({
    name: "client",
    title: "Generating the database client",
    sources: ["prisma/schema"],
    folder: "lib/server/generated",
    // Generating needs no engine, but Prisma downloads one unless this names an executable.
    build: () =>
      run(process.execPath, ["node_modules/prisma/build/index.js", "generate"], {
        env: {
          PRISMA_SCHEMA_ENGINE_BINARY: process.execPath,
          CHECKPOINT_DISABLE: "1",
        },
      }),
  });
  await buildStep({
    name: "code",
    title: "Building the command line",
    sources: ["cli", "worker", "lib"],
    folder: "dist",
    async build() {
      // A copy that scripts/prepare.js made would hide a newer version.
      fs.rmSync(at("dist/node_modules"), { recursive: true, force: true });
      await (await import("esbuild")).build({
        absWorkingDir: ROOT,
        entryPoints: {
          cli: "cli/index.ts",
          thread: "lib/pipeline/thread.ts",
          web: "lib/server/web/server.ts",
        },
        outdir: "dist",
        chunkNames: "chunks/[name]-[hash]",
        bundle: true,
        splitting: true,
        format: "esm",
        platform: "node",
        target: "node20",
        packages: "external",
        // Bundled, since every command and every thread would otherwise load its hundreds of modules.
        alias: {
          "es-toolkit": "./node_modules/es-toolkit/dist/index.mjs",
          "es-toolkit/compat": "./node_modules/es-toolkit/dist/compat/index.mjs",
        },
        logLevel: "silent",
      });
    },
  });
}

export function ensureWebApp() {
  return buildStep({
    name: "web",
    title: "Building the web app (about a minute, once)",
    sources: ["app", "components", "lib", "public", "next.config.ts"],
    folder: ".next",
    build: () =>
      run(process.execPath, ["node_modules/next/dist/bin/next", "build"], {
        env: {
          NEXT_TELEMETRY_DISABLED: "1",
          NODE_ENV: "production",
        },
      }),
  });
}
