import { setTimeout } from "node:timers/promises";
import pLimit from "p-limit";
import { DocTuneError } from "@/lib/errors";
import { briefingText, standingText } from "@/lib/optimizer/agent/briefing";
import type { Driver } from "@/lib/optimizer/optimize";
import { peopleSaid } from "@/lib/optimizer/tools/log-text";
import { endReason, recordStep, toolsFor } from "@/lib/optimizer/tools/tools";
import type { Workbench } from "@/lib/optimizer/tools/workbench";
import { CANCELLED } from "@/lib/optimizer/tuning";
import { type ToolCall, type ToolMessage, textContent } from "@/lib/providers/model";
import { callTool } from "@/lib/providers/tool-loop";
import { forPeople } from "@/lib/server/faults";
import { type Actor, authorize } from "@/lib/server/permissions";
import { storedRun } from "@/lib/server/store/runs";
import { AWAITS_OUTSIDE_AGENT, executeRun, runProcessor } from "./execute-run";
import { Pause } from "./run-monitor";

const POLL_MILLISECONDS = 200;
/** A worker holds a run's lock for a moment whenever it looks whether the run is in anyone's hands. */
const ATTEMPTS = 5;
const IDLE = "Waiting for the outside agent's next call";

export type RunIds = { projectId: string; runId: string };

/** An outside agent's hold on a run. While it lasts, this process executes the run. */
export type OutsideSession = {
  /** The briefing, the log and the standing. */
  opening(): Promise<string>;
  /** False once the run has ended or paused. */
  isOpen(): boolean;
  call(call: ToolCall): Promise<ToolMessage>;
  /** Leaves the run paused, for this agent or another to open again. */
  leave(): Promise<void>;
};

const wordsFor = (error: unknown) => (error instanceof Pause ? error : forPeople(error)).message;

async function requireOpenable(actor: Actor, { projectId, runId }: RunIds): Promise<void> {
  await authorize(actor, projectId, "tune");
  const run = await storedRun({ id: runId, projectId });
  if (run.brief.optimizer !== "outside")
    throw new DocTuneError("invalid", "That run was not started for an outside agent.");
  if (run.endedAt) throw new DocTuneError("conflict", "The run has ended. Its result is on its page in DocTune.");
  if (run.pauseRequested)
    throw new DocTuneError("conflict", "A person has paused the run. Call again once they have resumed it.");
}

/** `drive` lasts as long as the session, and ends as the built-in agent would. `executed` settles after it has. */
async function sessionOn(
  bench: Workbench,
  link: { actor: Actor; ids: RunIds; left: AbortSignal; executed: () => Promise<void> },
) {
  const inTurn = pLimit(1);
  const told = new Set(await peopleSaid(bench));
  const report = (activity: string) => bench.tuning.setting.log?.report(activity);
  let end: { reason: string } | { error: unknown } | undefined;

  async function call(toolCall: ToolCall): Promise<ToolMessage> {
    await authorize(link.actor, link.ids.projectId, "tune");
    const result: ToolMessage = { role: "tool", callId: toolCall.id, content: [], failed: true };
    try {
      if (!end) {
        Object.assign(result, await callTool(toolsFor(bench), toolCall));
        await recordStep(bench, toolCall, result);
        const news = (await peopleSaid(bench)).filter((text) => !told.has(text) && told.add(text));
        result.content.push(...news.map(textContent));
        const reason = await endReason(bench);
        if (reason) end = { reason };
        else report(IDLE);
      }
    } catch (error) {
      end = bench.tuning.setting.signal?.aborted ? { reason: CANCELLED } : { error };
    }
    if (end)
      result.content.push(textContent("reason" in end ? `The run has ended. ${end.reason}` : wordsFor(end.error)));
    return result;
  }

  async function drive(): Promise<string> {
    report(IDLE);
    while (!end) {
      await setTimeout(POLL_MILLISECONDS);
      await inTurn(() => {
        try {
          const reason = bench.tuning.stopReason();
          if (reason) end ??= { reason };
        } catch (error) {
          end ??= { error };
        }
      });
    }
    return "reason" in end ? end.reason : Promise.reject(end.error);
  }

  const session: OutsideSession = {
    opening: async () => `${briefingText(bench)}\n\n${await standingText(bench)}`,
    isOpen: () => end === undefined && !link.left.aborted,
    async call(toolCall) {
      const result = await inTurn(() => call(toolCall));
      if (end) await link.executed();
      return result;
    },
    async leave() {
      await inTurn(() => {
        end ??= { error: new Pause(AWAITS_OUTSIDE_AGENT) };
      });
      await link.executed();
    },
  };
  return { session, drive };
}

/** Once `left` is aborted, the work in hand stops and the run waits to be opened again. */
export async function openOutsideSession(actor: Actor, ids: RunIds, left: AbortSignal): Promise<OutsideSession> {
  for (let attempt = 0; attempt < ATTEMPTS; attempt++) {
    left.throwIfAborted();
    await requireOpenable(actor, ids);
    const session = await new Promise<OutsideSession | undefined>((resolve, reject) => {
      const drive: Driver = async (bench) => {
        const opened = await sessionOn(bench, { actor, ids, left, executed: () => executed });
        resolve(opened.session);
        return opened.drive();
      };
      const executed: Promise<void> = executeRun(ids.runId, { drive, left }).then(
        () => resolve(undefined),
        // The failure may be one of test scoring, so it is told to people only.
        (error) =>
          runProcessor
            .giveUp(ids, error)
            .then(() => reject(new DocTuneError("unavailable", "The run failed. Its page says why.")), reject),
      );
    });
    if (session) return session;
    await setTimeout(POLL_MILLISECONDS);
  }
  throw new DocTuneError(
    "conflict",
    "The run cannot be opened now: another agent has it open, or its page says what it waits for.",
  );
}
