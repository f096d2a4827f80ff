#!/usr/bin/env node
import { ensureCode, ROOT } from "./build.js";

process.env.DOCTUNE_ROOT = ROOT;
try {
  await ensureCode();
} catch (error) {
  console.error(`doctune: ${error.message}`);
  process.exit(1);
}
await import("../dist/cli.js");
