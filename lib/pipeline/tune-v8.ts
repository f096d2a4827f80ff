import { setFlagsFromString } from "node:v8";

/** Suits V8 to a process in which every core has a busy thread. It holds for all of them. */
export function tuneV8(): void {
  // Helpers in collecting garbage would only wait for a core.
  setFlagsFromString("--no-parallel-scavenge");
  // On a large machine V8 lets each thread's heap grow to four times what it holds before it collects.
  setFlagsFromString("--heap-growing-percent=30");
  // Each thread optimizes its own copy of the code. Node 20 does that so early, and so often again, that it takes over a
  // third of a batch's CPU. Later versions have a cheaper compiler for warm code, and no such flag.
  if (process.versions.node.startsWith("20.")) setFlagsFromString("--interrupt-budget=1000000");
}
