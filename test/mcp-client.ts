import { Client } from "@modelcontextprotocol/sdk/client/index.js";
import { InMemoryTransport } from "@modelcontextprotocol/sdk/inMemory.js";
import { onTestFinished } from "vitest";
import { createMcpServer } from "@/lib/server/mcp/mcp-server";
import type { Actor } from "@/lib/server/permissions";

/** An outside agent that acts as `actor` until the test ends. */
export async function connect(actor: Actor, { source = false, models = [], patience = undefined } = {}) {
  const { server, leave } = createMcpServer(actor, { models, spendLimit: 1, source }, patience);
  const client = new Client({ name: "test", version: "1" });
  const [near, far] = InMemoryTransport.createLinkedPair();
  await Promise.all([server.connect(far), client.connect(near)]);
  onTestFinished(leave);
  async function request([name, given]: [string, unknown?], signal?: AbortSignal) {
    const { content, isError } = await client.callTool(
      { name, arguments: given as Record<string, unknown> },
      undefined,
      { signal },
    );
    return `${isError ? "Refused: " : ""}${(content as { text?: string }[]).map(({ text }) => text).join("\n")}`;
  }
  /** Waits for the result, however long it takes. */
  async function use(call: [string, unknown?]): Promise<string> {
    const answer = await request(call);
    const number = /^Still working .*"call": (\d+)/.exec(answer)?.[1];
    return number ? use(["wait", { call: Number(number) }]) : answer;
  }
  return { client, request, use, leave };
}
