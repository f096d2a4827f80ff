// Installs and builds whatever a checkout lacks. It runs before any package is installed, so it imports none.
import fs from "node:fs";
import os from "node:os";
import path from "node:path";
import { pathToFileURL } from "node:url";
import { hasTools, installPackages, packagesAreInstalled } from "./packages.js";
import { at, buildStep, fingerprint, isCheckout, ROOT, run, step } from "./steps.js";

const moduleIn = (root, file) => import(pathToFileURL(path.join(root, file)).href);

/**
 * A package installed from git without its scripts is not built, and Next.js cannot build inside node_modules.
 * It is copied to a folder where it can stand as a checkout.
 */
async function copyToBuild() {
  const caches = process.env.XDG_CACHE_HOME || path.join(os.homedir(), ".cache");
  const copy = path.join(caches, "doctune", fingerprint(["package.json", "lib"]).slice(0, 16));
  if (fs.existsSync(path.join(copy, "package-lock.json"))) return copy;
  console.error(`This package came unbuilt. Building it in ${copy}, once…`);
  fs.cpSync(ROOT, copy, { recursive: true, filter: (source) => source !== at("node_modules") });
  await (await moduleIn(copy, "bin/packages.js")).installPackages({ save: true });
  return copy;
}

/** The URL of a file in dist/, which is first built if need be. */
export async function builtFile(name) {
  if (!isCheckout() && !fs.existsSync(at(name)))
    return (await moduleIn(await copyToBuild(), "bin/build.js")).builtFile(name);
  await ensureCode();
  process.env.DOCTUNE_ROOT = ROOT;
  return pathToFileURL(at(name)).href;
}

/** Everything but the web app: the packages, the database client, and dist/. `withTools` adds those for development. */
export async function ensureCode({ withTools = hasTools() } = {}) {
  const [major, minor] = process.versions.node.split(".").map(Number);
  if (major < 20 || (major === 20 && minor < 19))
    throw new Error(`Node 20.19 or later is needed, not ${process.version}.`);
  await step({
    name: "packages",
    title: "Installing packages",
    isDone: () => packagesAreInstalled(withTools),
    perform: () => installPackages({ withTools }),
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
    sources: ["cli", "library", "worker", "lib", "bin/bundle.js"],
    folder: "dist",
    async build() {
      // A copy that scripts/prepare.js made would hide a newer version.
      fs.rmSync(at("dist/node_modules"), { recursive: true, force: true });
      await (await import("./bundle.js")).bundle();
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
