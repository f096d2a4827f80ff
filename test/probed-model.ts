import type { Received, Scripted } from "./model-server";

/** Answers the probes of Test and `doctune doctor` as a capable model would. */
export function answerProbes({ hasTools, last, output, images }: Received): Scripted {
  if (output) return { json: { sum: 5, remark: null } };
  if (!hasTools) return { text: images > 0 ? "Yellow" : "ready" };
  return last.includes("The code is") ? { text: last } : { toolCalls: [{ name: "read_code", arguments: { page: 1 } }] };
}
