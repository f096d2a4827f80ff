import { Server } from "@modelcontextprotocol/sdk/server/index.js";
import { CallToolRequestSchema, type CallToolResult, ListToolsRequestSchema } from "@modelcontextprotocol/sdk/types.js";
import pLimit from "p-limit";
import { DocTuneError } from "@/lib/errors";
import { type ToolCall, type ToolMessage, textContent } from "@/lib/models/model";
import { callTool, describeTool } from "@/lib/models/tool-loop";
import { toolsAllowed } from "@/lib/optimizer/tools/tools";
import { forPeople } from "@/lib/server/faults";
import { log } from "@/lib/server/log";
import type { Actor } from "@/lib/server/permissions";
import { type OutsideSession, openOutsideSession, type RunIds } from "@/lib/server/runs/outside-session";
import { type Permitted, runTools } from "./run-tools";

/** Clients give up on a call that stays silent, and a measurement can take minutes. */
const PROGRESS_MILLISECONDS = 5000;

const INSTRUCTIONS =
  "DocTune tunes a document extraction pipeline. Call start_run or open_run first: its answer is your briefing. The other tools then work on that run, until you call finish.";

const resultOf = ({ content, failed }: Pick<ToolMessage, "content" | "failed">): CallToolResult => ({
  isError: failed,
  content: content.map((part) =>
    part.type === "text"
      ? { type: "text", text: part.text }
      : { type: "image", data: Buffer.from(part.bytes).toString("base64"), mimeType: part.mediaType },
  ),
});

/** Serves the optimizer's tools to one outside agent, which has one run open at a time. `leave` puts that run down. */
export function createMcpServer(actor: Actor, permitted: Permitted): { server: Server; leave(): Promise<void> } {
  const inTurn = pLimit(1);
  let current: { ids: RunIds; session: OutsideSession } | undefined;

  async function sessionOf(ids: RunIds): Promise<OutsideSession> {
    if (current?.ids.runId !== ids.runId || !current.session.isOpen()) {
      await current?.session.leave();
      current = { ids, session: await openOutsideSession(actor, ids) };
    }
    return current.session;
  }

  const openers = runTools(actor, permitted, async (ids) => (await sessionOf(ids)).opening());
  const listed = [...openers, ...toolsAllowed({ skills: true, source: permitted.source })];

  async function answer(call: ToolCall): Promise<Pick<ToolMessage, "content" | "failed">> {
    try {
      if (openers.some(({ name }) => name === call.name)) return await callTool(openers, call);
      if (!current) throw new DocTuneError("invalid", "No run is open. Call start_run or open_run first.");
      return await (await sessionOf(current.ids)).call(call);
    } catch (err) {
      if (!(err instanceof DocTuneError)) log.error({ err }, "An MCP call failed");
      return { failed: true, content: [textContent(forPeople(err).message)] };
    }
  }

  const server = new Server(
    { name: "doctune", version: "1" },
    { capabilities: { tools: {} }, instructions: INSTRUCTIONS },
  );
  server.setRequestHandler(ListToolsRequestSchema, () => ({
    tools: listed
      .map(describeTool)
      .map(({ parameters, ...tool }) => ({ ...tool, inputSchema: { ...parameters, type: "object" as const } })),
  }));
  server.setRequestHandler(CallToolRequestSchema, async ({ params }, { requestId, sendNotification }) => {
    const progressToken = params._meta?.progressToken;
    let progress = 0;
    const ticker = setInterval(() => {
      if (progressToken === undefined) return;
      sendNotification({ method: "notifications/progress", params: { progressToken, progress: ++progress } }).catch(
        () => {},
      );
    }, PROGRESS_MILLISECONDS);
    const call = { id: String(requestId), name: params.name, arguments: JSON.stringify(params.arguments ?? {}) };
    return resultOf(await inTurn(() => answer(call)).finally(() => clearInterval(ticker)));
  });
  return { server, leave: () => inTurn(() => current?.session.leave()) };
}
