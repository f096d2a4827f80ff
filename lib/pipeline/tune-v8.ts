import { setFlagsFromString } from "node:v8";

/**
 * Suits V8 to a process in which every core has a busy thread. It holds for the whole process, so the library, which
 * runs in someone else's, does not call it.
 */
export function tuneV8(): void {
  // Helpers in collecting garbage would only wait for a core.
  setFlagsFromString("--no-parallel-scavenge");
  // On a large machine V8 lets each thread's heap grow to four times what it holds before it collects.
  setFlagsFromString("--heap-growing-percent=30");
  // A thread's first documents would otherwise set off one full collection after another.
  setFlagsFromString("--initial-old-space-size=128");
  setFlagsFromString("--min-semi-space-size=16");
  // Later versions have a cheaper compiler for warm code, and other flags.
  if (!process.versions.node.startsWith("20.")) return;
  // Each thread optimizes its own copy of the code: so early, and so thoroughly, that it would take over a third of a batch's CPU.
  setFlagsFromString("--interrupt-budget=1000000");
  setFlagsFromString("--max-inlined-bytecode-size-cumulative=300");
  setFlagsFromString("--no-turbo-loop-peeling");
}
