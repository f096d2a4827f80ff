import { once } from "node:events";
import { StdioServerTransport } from "@modelcontextprotocol/sdk/server/stdio.js";
import type { Command } from "commander";
import { DEFAULT_SPEND_LIMIT } from "@/lib/providers/budget";
import { withDatabase } from "@/lib/server/database/open";
import { untilStopped } from "@/lib/server/launcher/supervise";
import { createMcpServer } from "@/lib/server/mcp/mcp-server";
import { systemActor } from "@/lib/server/permissions";
import { dollars } from "./options";

type Options = { allowModel?: string[]; spendLimit: number; source?: boolean };

async function serve({ allowModel = [], spendLimit, source = false }: Options): Promise<void> {
  await withDatabase(async () => {
    const { server, leave } = createMcpServer(systemActor, { models: allowModel, spendLimit, source });
    const gone = Promise.race([once(process.stdin, "end"), untilStopped()]);
    await server.connect(new StdioServerTransport());
    await gone;
    await leave();
    await server.close();
  });
}

export function define(command: Command): void {
  command
    .option(
      "--allow-model <names...>",
      "that the pipeline may call, in the first run that the agent starts (default: none)",
    )
    .option("--spend-limit <dollars>", "of that run", dollars, DEFAULT_SPEND_LIMIT)
    .option("--source", "let the agent read the pipeline's source")
    .action(serve);
}
