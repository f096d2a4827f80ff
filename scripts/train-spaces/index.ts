import { writeFile } from "node:fs/promises";
import { SEED } from "../train-letters/texts";
import { type Example, examplesFromSheet, withMisleadingHints } from "./examples";
import { fit } from "./fit";

const SHEETS = 250;

const examples: Example[] = [];
for (let sheet = 0; sheet < SHEETS; sheet++) examples.push(...(await examplesFromSheet()));
const made = { by: "npm run train-spaces", from: "generated lines", seed: SEED, sheets: SHEETS, gaps: examples.length };
const trained = { made, weights: fit(withMisleadingHints(examples)) };
await writeFile("lib/documents/ocr/space-weights.json", `${JSON.stringify(trained, null, 2)}\n`);
