#!/usr/bin/env node
import { pathToFileURL } from "node:url";
import { copyToBuild, ensureCode, ROOT } from "./build.js";

process.env.DOCTUNE_ROOT = ROOT;
let copy;
try {
  copy = await copyToBuild();
  await ensureCode();
} catch (error) {
  console.error(`doctune: ${error.message}`);
  process.exit(1);
}
await import(copy ? pathToFileURL(`${copy}/bin/doctune.js`).href : "../dist/cli.js");
