import { randomUUID } from "node:crypto";
import { openAsBlob } from "node:fs";
import path from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { type Command, Option } from "commander";
import type { DocumentFile } from "@/lib/documents/page";
import { DocTuneError } from "@/lib/errors";
import { formatCount } from "@/lib/format";
import { HOLDS, namesInDoubt } from "@/lib/review/findings";
import { publicUrl } from "@/lib/server/http/address";
import type { DocumentResult } from "@/lib/server/store/results";
import { asJson, writeEachDocument } from "./each-document";

type Options = { server?: string; out: string; details?: boolean };

const ATTEMPTS = 5;

/** Tries again while the server is away or busy, which the idempotency key makes safe. */
async function ask(url: URL, init: RequestInit): Promise<DocumentResult> {
  for (let attempt = 1; ; attempt++) {
    const response = await fetch(url, init).catch(() => undefined);
    const body = await response?.json().catch(() => undefined);
    if (response?.ok && body?.status) return body;
    // Such as a ZIP of several documents: the fault is this file's, and the others go on.
    if (response?.status === 400 || response?.status === 413)
      throw new DocTuneError("unreadable", body?.error?.message ?? "The server does not take a file of this size.");
    const mayPass = !response || response.status === 429 || response.status >= 500;
    if (!mayPass || attempt === ATTEMPTS) {
      throw new DocTuneError("unavailable", body?.error?.message ?? `No DocTune server answers at ${url.origin}.`);
    }
    await sleep(1000 * Number(response?.headers.get("retry-after")) || 250 * 2 ** attempt);
  }
}

async function processOn(server: string, key: string, file: DocumentFile): Promise<DocumentResult> {
  const headers = { authorization: `Bearer ${key}`, "idempotency-key": randomUUID() };
  const query = new URLSearchParams({ name: path.basename(file.path) });
  const body = await openAsBlob(file.path);
  let result = await ask(new URL(`/api/v1/documents?${query}`, server), { method: "POST", headers, body });
  while (result.status === "queued")
    result = await ask(new URL(`/api/v1/documents/${result.id}?wait=60`, server), { headers });
  return result;
}

async function processAll(sources: string[], { server = publicUrl(), out, details }: Options): Promise<void> {
  const key = process.env.DOCTUNE_API_KEY?.trim();
  if (!key)
    throw new DocTuneError("invalid", "Set DOCTUNE_API_KEY to a key from the project's Process tab, under API.");
  if (!/^https?:\/\//.test(server) || !URL.canParse(server)) {
    throw new DocTuneError("invalid", "--server takes an address such as https://doctune.example.com.");
  }
  let waiting = 0;
  await writeEachDocument({
    sources,
    out,
    async work(file) {
      const result = await processOn(server, key, file);
      if (result.error !== null) throw new DocTuneError("unreadable", result.error);
      if (result.setAside) throw new DocTuneError("unreadable", HOLDS["other-kind"]);
      if (result.review === "waiting") {
        waiting++;
        console.error(`${file.path}: to review: ${namesInDoubt(result.doubts).join(", ")}`);
      }
      return { ".json": asJson(result.values), ...(details && { ".details.json": asJson(result.details) }) };
    },
  });
  if (waiting > 0)
    console.error(`${formatCount(waiting, "document is", "documents are")} in the review queue at ${server}`);
}

export function define(command: Command): void {
  command
    .argument("<file-or-folder...>", "the documents")
    .requiredOption("--out <folder>", "gets <name>.json for each document")
    .addOption(new Option("--server <url>", "by default the one on this machine").env("DOCTUNE_URL"))
    .option("--details", "also write <name>.details.json, with each value's confidence, need of review, page and box")
    .addHelpText("after", "\nThe key in DOCTUNE_API_KEY says which project's live config is used.")
    .action(processAll);
}
