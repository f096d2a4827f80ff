import type { Compute } from "@/lib/pipeline/compute";
import { createThreadPool } from "@/lib/pipeline/thread-pool";
import { cacheDir, installedPath } from "./home";

// Next.js loads this module once for each of its bundles; they share one pool.
const shared = globalThis as { doctuneCompute?: Compute };

/** The threads that do this process's CPU work. The first call settles `once` for all. */
export function compute({ once }: { once?: boolean } = {}): Compute {
  shared.doctuneCompute ??= createThreadPool({
    threadFile: installedPath("dist/thread.js"),
    cacheDir: cacheDir(),
    once,
    hungMilliseconds: 1000 * Math.max(2, Number(process.env.DOCTUNE_HUNG_SECONDS) || 180),
    // The command line starts sooner without the logger.
    onCrash: async (err) => (await import("./log")).log.warn({ err }, "A reader crashed"),
  });
  return shared.doctuneCompute;
}
