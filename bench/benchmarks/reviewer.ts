import { readdir, readFile } from "node:fs/promises";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import type { Page } from "@playwright/test";
import { median, range } from "es-toolkit";
import { type Benchmark, labelledCorpora, readJson } from "@/bench/benchmark";
import { importInto, openBrowser, openSession, until } from "@/bench/session";
import { reviewUrl } from "@/components/documents/review-url";
import type { Call } from "@/e2e/fixtures";
import { DocTuneError } from "@/lib/errors";
import { changesTo } from "@/lib/labels/changes";
import { labelFromValues } from "@/lib/labels/from-values";
import type { JsonObject } from "@/lib/values/json";

type Session = { page: Page; call: Call };
type Ids = { projectId: string; documentId: string };

async function projectOf({ page, call }: Session, files: [string, Buffer | object][]): Promise<string> {
  const { id: projectId } = await call("createProject", { name: "Benchmark" });
  await importInto({ client: page.request, call }, projectId, files);
  return projectId;
}

async function confirm({ call }: Session, ids: Ids, values: JsonObject): Promise<void> {
  const { schema } = await call("getProject", ids);
  const { label } = labelFromValues(schema, values, { state: "confirmed", origin: "person" });
  await call("saveLabel", { ...ids, changes: changesTo({}, label) });
}

/** From a key going down to the first frame painted after it, in which the page's picture has loaded. */
async function millisecondsOf(page: Page, key: string): Promise<number> {
  const timing = await page.evaluateHandle(() => ({
    result: new Promise<number>((resolve) => {
      const wait = (start: number) =>
        requestAnimationFrame(() => {
          if (document.querySelector("figure img:not(.opacity-30)"))
            setTimeout(() => resolve(performance.now() - start));
          else wait(start);
        });
      addEventListener("keydown", ({ key, timeStamp }) => key !== "Alt" && wait(timeStamp), {
        capture: true,
        signal: AbortSignal.timeout(1000),
      });
    }),
  }));
  await page.keyboard.press(key);
  return timing.evaluate(({ result }) => result);
}

const row = (What: string, times: number[]) => ({
  What,
  "Median ms": Math.round(median(times)),
  "Slowest ms": Math.round(Math.max(...times)),
  Times: times.length,
});

async function* labelling(session: Session, source: string) {
  const { page, call } = session;
  const names = (await readdir(join(source, "eval"))).filter((name) => !name.endsWith(".json"));
  const files = await Promise.all(
    names.map(async (name): Promise<[string, Buffer]> => [name, await readFile(join(source, "eval", name))]),
  );
  const projectId = await projectOf(session, [...files, ["schema.json", await readJson(join(source, "schema.json"))]]);
  // Reading a scan for the first time is no part of a redraft.
  for (const { id: documentId } of (await call("listDocuments", { projectId })).documents) {
    await until(async () => !(await call("getReview", { projectId, documentId })).isDrafting);
  }
  const [redrafts, moves]: number[][] = [[], []];
  await page.goto(`/projects/${projectId}/review`);
  for (const _ of names.slice(1)) {
    const heading = page.getByRole("heading", { level: 1, name: "." });
    const { documents } = await call("listDocuments", { projectId, filter: { search: await heading.innerText() } });
    const truth = await readJson(join(source, "eval", documents[0].name.replace(/\.\w+$/, ".json")));
    const start = performance.now();
    await confirm(session, { projectId, documentId: documents[0].id }, truth);
    const [{ id: documentId }] = (await call("getQueue", { projectId, split: "eval" })).next;
    await until(async () => !(await call("getReview", { projectId, documentId })).isDrafting);
    redrafts.push(performance.now() - start);
    // A person takes longer than this over a document.
    await sleep(1000);
    moves.push(await millisecondsOf(page, "Alt+n"));
  }
  yield row("Confirming, until the next draft is ready", redrafts);
  yield row("Moving to the next document", moves);
  return files[0];
}

async function* typing(session: Session, file: [string, Buffer]) {
  const { page, call } = session;
  for (const length of [10, 1000]) {
    const rows = range(length).map((index) => ({ code: `A${index}`, name: "Part", count: index, price: 1.5, sum: 3 }));
    const projectId = await projectOf(session, [file, [`${file[0]}.json`, { rows }]]);
    await page.goto(reviewUrl(projectId, (await call("listDocuments", { projectId })).documents[0].id));
    await page.getByRole("textbox", { name: "Name, row 3" }).click();
    const times = [];
    for (const key of "the quick brown fox jumps over the lazy dog") {
      times.push(await millisecondsOf(page, key));
      await sleep(key === " " ? 500 : 50);
    }
    yield row(`A key in a table of ${length} rows`, times);
  }
}

/** The reviewer in a real browser on a real server, by the wall clock, on the first corpus named. */
export const run: Benchmark = async function* (context) {
  if (context.only.length === 0) throw new DocTuneError("unavailable", "it needs --corpus");
  const [corpus] = await labelledCorpora(context);
  const session = await openSession(context.scratch);
  const { call, close } = session;
  const { browser, page } = await openBrowser(session);
  try {
    const file = yield* labelling({ page, call }, join(context.corpora, corpus));
    yield* typing({ page, call }, file);
  } finally {
    await browser.close();
    await close();
  }
};
