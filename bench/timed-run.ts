import { mkdtemp } from "node:fs/promises";
import { join } from "node:path";
import { readJson, timed } from "./benchmark";

/** A row for `doctune optimize` on a folder: whole process, with an empty home. */
export async function timedRun(What: string, folder: string, scratch: string, options: string[] = []) {
  const home = await mkdtemp(join(scratch, "home-"));
  const out = join(home, "out");
  const { cpu, seconds, megabytes } = await timed(
    'node bin/doctune.js optimize "$@"',
    [folder, "--out", out, ...options],
    home,
  );
  const { iterations, stopReason } = await readJson(join(out, "report.json"));
  return {
    ...{ What, Seconds: seconds.toFixed(1), "CPU s": cpu.toFixed(1), "Peak MB": megabytes },
    ...{ Iterations: (iterations as unknown[]).length - 1, Ended: String(stopReason) },
  };
}
