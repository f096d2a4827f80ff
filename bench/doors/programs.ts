import { execFile } from "node:child_process";
import { promisify } from "node:util";
import { Client } from "@modelcontextprotocol/sdk/client/index.js";
import { StdioClientTransport } from "@modelcontextprotocol/sdk/client/stdio.js";
import { formatCount } from "@/lib/format";
import type { Part } from "./site";

const PROGRAM = `
  import { readdirSync, readFileSync } from "node:fs";
  import { loadConfig } from "doctune";
  const [config, folder] = process.argv.slice(1);
  const extractor = await loadConfig(config);
  await Promise.all(readdirSync(folder).map((name) => extractor.extract(readFileSync(folder + "/" + name))));`;

export const library: Part = async ({ site, size, time }) => {
  const folder = await site.newFolder("library", size.files);
  await time("A program that extracts", "library", formatCount(size.files, "file"), () =>
    promisify(execFile)(process.execPath, ["--input-type=module", "-e", PROGRAM, site.at("config"), folder]),
  );
};

export const mcp: Part = async ({ site: { home, projectId }, size, time }) => {
  const input = formatCount(size.documents, "document");
  const client = new Client({ name: "benchmark", version: "1" });
  async function use(name: string, given: Record<string, unknown> = {}): Promise<void> {
    const { content, isError } = await client.callTool({ name, arguments: given });
    const [{ text }] = content as { text: string }[];
    if (isError) throw new Error(text);
    const call = /^Still working .*"call": (\d+)/.exec(text)?.[1];
    if (call) await use("wait", { call: Number(call) });
  }
  const server = { command: process.execPath, args: ["bin/doctune.js", "mcp"], env: { DOCTUNE_HOME: home } };
  try {
    await time("Connecting, and list_projects", "MCP", input, () =>
      client.connect(new StdioClientTransport(server)).then(() => use("list_projects")),
    );
    await time("start_run, with iteration 0", "MCP", input, () =>
      use("start_run", { project: projectId, searchFirst: false }),
    );
    for (const name of ["overview", "failures"]) await time(name, "MCP", input, () => use(name));
    await time("search_documents", "MCP", input, () => use("search_documents", { pattern: "(?i)total" }));
  } finally {
    await client.close();
  }
};
