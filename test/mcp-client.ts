import { Client } from "@modelcontextprotocol/sdk/client/index.js";
import { InMemoryTransport } from "@modelcontextprotocol/sdk/inMemory.js";
import { onTestFinished } from "vitest";
import { createMcpServer } from "@/lib/server/mcp/mcp-server";
import type { Actor } from "@/lib/server/permissions";

/** An outside agent that acts as `actor` until the test ends. */
export async function connect(actor: Actor, { source = false } = {}) {
  const { server, leave } = createMcpServer(actor, { models: [], spendLimit: 1, source });
  const client = new Client({ name: "test", version: "1" });
  const [near, far] = InMemoryTransport.createLinkedPair();
  await Promise.all([server.connect(far), client.connect(near)]);
  onTestFinished(leave);
  async function use([name, given]: [string, unknown?]) {
    const { content, isError } = await client.callTool({ name, arguments: given as Record<string, unknown> });
    return `${isError ? "Refused: " : ""}${(content as { text?: string }[]).map(({ text }) => text).join("\n")}`;
  }
  return { client, use, leave };
}
