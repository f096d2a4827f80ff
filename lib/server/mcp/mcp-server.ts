import { Server } from "@modelcontextprotocol/sdk/server/index.js";
import { CallToolRequestSchema, type CallToolResult, ListToolsRequestSchema } from "@modelcontextprotocol/sdk/types.js";
import { DocTuneError } from "@/lib/errors";
import { toolsAllowed } from "@/lib/optimizer/tools/tools";
import { type ToolCall, textContent } from "@/lib/providers/model";
import { callTool, describeTool } from "@/lib/providers/tool-loop";
import { forPeople } from "@/lib/server/faults";
import { log } from "@/lib/server/log";
import type { Actor } from "@/lib/server/permissions";
import { type OutsideSession, openOutsideSession, type RunIds } from "@/lib/server/runs/outside-session";
import { createCallQueue, QUEUE_TOOLS, type Result, USUAL_PATIENCE } from "./call-queue";
import { type Permitted, runTools } from "./run-tools";

const INSTRUCTIONS =
  "DocTune tunes a document extraction pipeline. Call start_run or open_run first: its answer is your briefing. The other tools then work on that run, until you call finish. A call that takes long answers with a number: call wait with it until you have the result.";

const resultOf = ({ content, failed }: Result): CallToolResult => ({
  isError: failed,
  content: content.map((part) =>
    part.type === "text"
      ? { type: "text", text: part.text }
      : { type: "image", data: Buffer.from(part.bytes).toString("base64"), mimeType: part.mediaType },
  ),
});

/** Serves the optimizer's tools to one outside agent, which has one run open at a time. `leave` puts that run down. */
export function createMcpServer(
  actor: Actor,
  permitted: Permitted,
  patience = USUAL_PATIENCE,
): { server: Server; leave(): Promise<void> } {
  /** Cancelling a call puts its run down, and the next call takes it up again. */
  let interruption = new AbortController();
  let current: { ids: RunIds; session: OutsideSession } | undefined;

  async function sessionOf(ids: RunIds): Promise<OutsideSession> {
    if (current?.ids.runId !== ids.runId || !current.session.isOpen()) {
      await current?.session.leave();
      current = { ids, session: await openOutsideSession(actor, ids, interruption.signal) };
    }
    return current.session;
  }

  const openers = runTools(actor, permitted, async (ids) => (await sessionOf(ids)).opening());
  const listed = [...openers, ...toolsAllowed({ skills: true, source: permitted.source }), ...QUEUE_TOOLS];

  async function perform(call: ToolCall, cancelled: AbortSignal): Promise<Result> {
    if (interruption.signal.aborted) interruption = new AbortController();
    const interrupt = () => interruption.abort();
    cancelled.addEventListener("abort", interrupt);
    try {
      if (openers.some(({ name }) => name === call.name)) return await callTool(openers, call);
      if (!current) throw new DocTuneError("invalid", "No run is open. Call start_run or open_run first.");
      return await (await sessionOf(current.ids)).call(call);
    } catch (err) {
      if (!(err instanceof DocTuneError || cancelled.aborted)) log.error({ err }, "An MCP call failed");
      return { failed: true, content: [textContent(forPeople(err).message)] };
    } finally {
      cancelled.removeEventListener("abort", interrupt);
    }
  }
  const calls = createCallQueue(perform, patience);

  const server = new Server(
    { name: "doctune", version: "1" },
    { capabilities: { tools: {} }, instructions: INSTRUCTIONS },
  );
  server.setRequestHandler(ListToolsRequestSchema, () => ({
    tools: listed
      .map(describeTool)
      .map(({ parameters, ...tool }) => ({ ...tool, inputSchema: { ...parameters, type: "object" as const } })),
  }));
  server.setRequestHandler(CallToolRequestSchema, async ({ params }, { requestId, signal }) => {
    const call = { id: String(requestId), name: params.name, arguments: JSON.stringify(params.arguments ?? {}) };
    return resultOf(await calls.answer(call, signal));
  });
  return { server, leave: () => calls.afterAll(async () => current?.session.leave()) };
}
