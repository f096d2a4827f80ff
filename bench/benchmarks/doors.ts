import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { type Benchmark, seconds } from "@/bench/benchmark";
import { auditLog, backups, deciding } from "@/bench/doors/managing";
import { besideScans, proposals } from "@/bench/doors/new-projects";
import { challenger, connections, deleting, lookups, reviewing } from "@/bench/doors/production";
import { library, mcp } from "@/bench/doors/programs";
import { openSite, type Size, type Time } from "@/bench/doors/site";

const SMALL: Size = {
  ...{ files: 10, results: 20, reviews: 8, tableRows: 1000, auditEntries: 1000 },
  ...{ documents: 100, runs: 4, invoicesBound: 1, scans: 0 },
};
const LARGE: Size = {
  ...{ files: 250, results: 10_000, reviews: 80, tableRows: 100_000, auditEntries: 200_000 },
  ...{ documents: 1000, runs: 100, invoicesBound: 30, scans: 16 },
};

const PARTS = [
  ...[lookups, reviewing, challenger, connections, library, deciding, mcp],
  ...[auditLog, backups, deleting, proposals, besideScans],
];

/** Asks for /health over and over, until the returned function is called. That gives the longest wait, in seconds. */
function watchServer(url: string): () => Promise<number> {
  let [isWatching, longest] = [true, 0];
  const watching = (async () => {
    while (isWatching) {
      longest = Math.max(longest, await seconds(async () => (await fetch(`${url}/health`)).text()));
      await sleep(50);
    }
  })();
  return async () => {
    isWatching = false;
    await watching;
    return longest;
  };
}

async function timesFor(size: Size, folder: string, corpora: string) {
  const site = await openSite(folder);
  const times: { what: string; door: string; input: string; taken: number; othersWaited: number }[] = [];
  const time: Time = async (what, door, input, work) => {
    const [stopWatching, start] = [watchServer(site.url), performance.now()];
    try {
      return await work();
    } finally {
      const taken = (performance.now() - start) / 1000;
      times.push({ what, door, input, taken, othersWaited: await stopWatching() });
      console.error(`${what}, ${input}: ${taken.toFixed(2)} s`);
    }
  };
  try {
    for (const part of PARTS) await part({ site, size, time, corpora });
    return times;
  } finally {
    await site.close();
  }
}

/** The features around a run, each through the door that its users call, on a small input and on a large one. */
export const run: Benchmark = async function* ({ scratch, corpora }) {
  const small = await timesFor(SMALL, join(scratch, "small"), corpora);
  const large = await timesFor(LARGE, join(scratch, "large"), corpora);
  for (const [at, { what, door, input, taken }] of small.entries())
    yield {
      What: what,
      Door: door,
      Small: input,
      "Small, s": taken.toFixed(2),
      Large: large[at].input,
      "Large, s": large[at].taken.toFixed(2),
      "Others waited, s": large[at].othersWaited.toFixed(2),
    };
};
