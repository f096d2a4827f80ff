#!/usr/bin/env node
import { builtFile } from "./build.js";

const cli = await builtFile("dist/cli.js").catch((error) => {
  console.error(`doctune: ${error.message}`);
  process.exit(1);
});
await import(cli);
