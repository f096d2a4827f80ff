import { readFile } from "node:fs/promises";
import { join } from "node:path";
import { mean, median } from "es-toolkit";
import { type Benchmark, doctune, seconds } from "@/bench/benchmark";
import { joinDatabase, openSession, until } from "@/bench/session";
import { patchConfig } from "@/lib/config/patch";
import { parseConfig, printConfig } from "@/lib/config/yaml";
import { writeSample } from "@/lib/sample/write-sample";
import { targetsOf } from "@/lib/schema/targets";
import { db } from "@/lib/server/db";

/** Saving a config on a server until it is measured, after a new description for every field and then for each one. */
export const run: Benchmark = async function* ({ scratch }) {
  const [sample, home] = ["sample", "home"].map((name) => join(scratch, name));
  await writeSample(sample, { documents: 50, scans: 0 });
  await doctune(["optimize", sample, "--out", join(scratch, "out"), "--iterations", "1"], home);
  const session = await openSession(home);
  const closeDatabase = await joinDatabase(home);
  try {
    const { call } = session;
    const [{ id: projectId }] = await call("listProjects", {});
    let config = parseConfig(await readFile(join(scratch, "out/config.yaml"), "utf8"));
    const paths = targetsOf(config.schema).map(({ path }) => path);

    let edits = 0;
    function describe(some: string[]): Promise<number> {
      const description = `Version ${++edits}`;
      config = patchConfig(config, {
        extract: { fields: Object.fromEntries(some.map((path) => [path, { description }])) },
      });
      return seconds(async () => {
        const { id } = await call("createConfig", { projectId, yaml: printConfig(config) });
        // Asked of the database, since asking the server so often would slow what is being timed.
        await until(async () => !(await db().evaluationRequest.count({ where: { configId: id, failure: null } })));
        await db().evaluation.findFirstOrThrow({ where: { configId: id, measure: "test" } });
      });
    }

    const first = await describe(paths);
    const full = await describe(paths);
    const row = (Edit: string, time: number) => ({
      Edit,
      Seconds: time.toFixed(2),
      "Of the first": (time / first).toFixed(2),
      "Of the second": (time / full).toFixed(2),
    });
    yield row(`All ${paths.length} fields, the worker's first evaluation`, first);
    yield row("All of them again", full);
    const times = [];
    for (const path of paths) times.push(await describe([path]));
    yield row("One field, mean", mean(times));
    yield row("One field, median", median(times));
    yield row(`The slowest: ${paths[times.indexOf(Math.max(...times))]}`, Math.max(...times));
  } finally {
    await closeDatabase();
    await session.close();
  }
};
