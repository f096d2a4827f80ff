import { writeFile } from "node:fs/promises";
import { packLetterNetwork } from "@/lib/documents/ocr/letter-weights";
import { type Example, examplesFromSheet } from "./examples";
import { SEED } from "./texts";
import { train } from "./train";

const LINES = 11_000;
const ROUNDS = 5;

const examples: Example[] = [];
while (examples.length < LINES) examples.push(...(await examplesFromSheet()));
const made = { by: "npm run train-letters", from: "generated lines", seed: SEED, lines: LINES, rounds: ROUNDS };
const weights = packLetterNetwork(await train(examples, ROUNDS));
await writeFile("lib/documents/ocr/letter-weights.json", `${JSON.stringify({ made, ...weights }, null, 2)}\n`);
