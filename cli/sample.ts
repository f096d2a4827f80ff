import { readdir } from "node:fs/promises";
import type { Command } from "commander";
import { DocTuneError } from "@/lib/errors";
import { writeSample } from "@/lib/sample/write-sample";
import { wholeNumber } from "./options";

export function define(command: Command): void {
  command
    .argument("<folder>", "a new folder, which gets schema.json, eval/ and test/")
    .option("--documents <count>", "how many invoices", wholeNumber, 60)
    .option("--scans <count>", "how many of them are scans (default: one in five)", wholeNumber)
    .option("--seed <number>", "the same seed gives the same files", wholeNumber, 1)
    .action(async (folder: string, options: { documents: number; scans?: number; seed: number }) => {
      if ((await readdir(folder).catch(() => [])).length > 0)
        throw new DocTuneError("conflict", `${folder} already holds files. Name a new or empty folder.`);
      await writeSample(folder, { ...options, conventions: true });
      console.log(`Wrote ${options.documents} synthetic invoices to ${folder}.`);
    });
}
