// Runs the unit tests and then the browser tests, after installing and building whatever they need.
import { spawnSync } from "node:child_process";
import { ensureCode, ensureWebApp } from "../bin/build.js";
import { ROOT } from "../bin/steps.js";

function run(script, ...args) {
  const { status } = spawnSync(process.execPath, [script, ...args], { cwd: ROOT, stdio: "inherit" });
  if (status !== 0) process.exit(status ?? 1);
}

await ensureCode({ withTools: true });
run("node_modules/vitest/vitest.mjs", "run");
await ensureWebApp();
run("node_modules/@playwright/test/cli.js", "test");
