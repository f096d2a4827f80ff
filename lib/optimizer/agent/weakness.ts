import { takeRightWhile } from "es-toolkit";
import { AGENT_KEY } from "@/lib/optimizer/run-log";
import type { Workbench } from "@/lib/optimizer/tools/workbench";

/** Turns in a row that call no tool. */
export const MOST_IDLE_TURNS = 3;
const FUMBLES = { failed: 8, ofLast: 10 };
/** Tool calls since the last measurement: when the agent is reminded, and when it is stopped. */
export const DITHERING = { reminded: 30, stopped: 70 };
const FRUITLESS_ITERATIONS = 6;

export const tooWeak = (model: string, sign: string): string =>
  `Stopped early, because ${model} seems too weak to optimize: ${sign}. Weaker models do not optimize more slowly, they fail to; choose a more capable one. The best config so far is kept.`;

async function callsSinceMeasuring({ journal }: Workbench): Promise<number> {
  return takeRightWhile(await journal.read("step"), ({ tool, problem }) => tool !== "evaluate" || problem !== undefined)
    .length;
}

/** The sign that a model cannot drive the tools, if it shows one. */
export async function signOfWeakness(bench: Workbench): Promise<string | undefined> {
  const last = (await bench.journal.read("step")).slice(-FUMBLES.ofLast);
  const failed = last.filter(({ problem }) => problem !== undefined).length;
  if (failed >= FUMBLES.failed) return `${failed} of its last ${last.length} tool calls were refused`;
  const calls = await callsSinceMeasuring(bench);
  if (calls >= DITHERING.stopped) return `it made ${calls} tool calls without evaluating an edit`;
}

export async function reminder(bench: Workbench): Promise<string | undefined> {
  if ((await callsSinceMeasuring(bench)) < DITHERING.reminded) return undefined;
  return `You have made many calls since iteration ${bench.tuning.iterations.length - 1} without evaluating an edit. Test your best hypothesis now, or call finish.`;
}

/** A model may drive the tools well and still find nothing. Little may be left to find, so this only warns. */
export async function warnIfFruitless({ tuning, journal }: Workbench, model: string): Promise<void> {
  const own = tuning.iterations.filter(({ key }) => key.startsWith(AGENT_KEY));
  if (own.length < FRUITLESS_ITERATIONS || own.some(({ kept }) => kept) || (await journal.read("warning")).length > 0)
    return;
  await journal.write({
    kind: "warning",
    text: `None of the first ${own.length} edits by ${model} helped. It may be too weak to optimize, or the errors that are left may lie in the labels. Look at a few before spending more.`,
  });
}
