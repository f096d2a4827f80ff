import { readdir, readFile, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { type Benchmark, doctune, seconds } from "@/bench/benchmark";
import { bound } from "@/bench/bound";
import { importInto, openSession, type Session } from "@/bench/session";
import { writeSample } from "@/lib/sample/write-sample";

const SIZES = [50, 1000];

async function contentsOf(folder: string): Promise<[string, Buffer][]> {
  const names = (await readdir(folder, { recursive: true })).filter((name) => /\.(pdf|json)$/.test(name));
  return Promise.all(names.map(async (name) => [name, await readFile(join(folder, name))]));
}

/** The seconds that each thing takes with so many labelled documents. */
async function timesFor(session: Session, folder: string, documents: number): Promise<Map<string, number>> {
  const at = (name: string) => join(folder, name);
  const times = new Map<string, number>();
  const time = async (what: string, work: () => Promise<unknown>) => times.set(what, await seconds(work));
  await writeSample(at("sample"), { documents, scans: 0, seed: documents });
  const files = await contentsOf(at("sample"));

  const { client, call } = session;
  const { id: projectId } = await call("createProject", { name: "Benchmark" });
  await time("Uploading and importing", () => importInto(session, projectId, files));
  for (const format of ["zip", "csv", "xlsx"]) {
    const asked = { params: { format, rows: "line-item" }, failOnStatusCode: true };
    await time(`Exporting the labels as ${format}`, () => client.get(`/api/projects/${projectId}/labels`, asked));
  }
  await time("Checking label health", () => call("getLabelHealth", { projectId }));

  const command = (name: string, ...args: string[]) =>
    time(`doctune ${name}`, () => doctune([name, ...args], at(name)));
  await command("read", at("sample"), "--out", at("text"));
  await command("score", at("sample/eval"), at("sample/eval"), "--schema", at("sample/schema.json"));
  await writeFile(
    at("book.pdf"),
    await bound(files.flatMap(([name, bytes]) => (/^eval.*pdf$/.test(name) ? [bytes] : []))),
  );
  await command("search", at("book.pdf"), "payment terms");
  return times;
}

/** What people wait for besides pages and runs, on few documents and on many. */
export const run: Benchmark = async function* ({ scratch }) {
  const session = await openSession(join(scratch, "home"));
  try {
    const [few, many] = [
      await timesFor(session, join(scratch, "few"), SIZES[0]),
      await timesFor(session, join(scratch, "many"), SIZES[1]),
    ];
    for (const [What, time] of few)
      yield {
        What,
        [`${SIZES[0]} documents, s`]: time.toFixed(2),
        [`${SIZES[1]} documents, s`]: many.get(What)?.toFixed(2) ?? "",
      };
  } finally {
    await session.close();
  }
};
