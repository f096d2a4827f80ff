import { mkdir, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { doctune } from "@/bench/benchmark";
import { approveWinner, joinDatabase, openSession } from "@/bench/session";
import { generateSample } from "@/lib/sample/generate-sample";
import { writeSmallSample } from "@/test/small-sample";

export type Size = {
  /** New files that are sent through a door. */
  files: number;
  /** Processed documents that the project holds. */
  results: number;
  reviews: number;
  tableRows: number;
  auditEntries: number;
  /** Labelled documents. */
  documents: number;
  runs: number;
  /** Of each document that fields are proposed from. */
  invoicesBound: number;
  /** Those that another project is reading. */
  scans: number;
};

type Door = "web" | "API" | "command line" | "library" | "MCP" | "worker";

/** Times `work`, whose input is described by `input`, and passes its result on. */
export type Time = <Result>(what: string, door: Door, input: string, work: () => Promise<Result>) => Promise<Result>;

export type File = [name: string, bytes: Buffer];

/** A running server whose one project has a live config for four fields of the sample's invoices. */
export async function openSite(folder: string) {
  const at = (...parts: string[]) => join(folder, ...parts);
  const home = at("home");
  await writeSmallSample(at("labelled"), { eval: 25, test: 25 });
  await doctune(["optimize", at("labelled"), "--out", at("config"), "--iterations", "1"], home);
  const session = await openSession(home);
  const closeDatabase = await joinDatabase(home);
  const { projectId, configId } = await approveWinner(session);
  const { key } = await session.call("createApiKey", { projectId, name: "Benchmark" });
  let seed = 100;

  /** Invoices that nothing has read yet. */
  async function newFiles(documents: number): Promise<File[]> {
    const files: File[] = [];
    for await (const { name, bytes } of generateSample({ documents, scans: 0, seed: seed++ }))
      files.push([`${name}.pdf`, Buffer.from(bytes)]);
    return files;
  }

  return {
    ...session,
    ...{ at, home, projectId, configId, key, newFiles },
    async newFolder(name: string, documents: number): Promise<string> {
      await mkdir(at(name));
      for (const [file, bytes] of await newFiles(documents)) await writeFile(at(name, file), bytes);
      return at(name);
    },
    /** A page as the server renders it, or a download. */
    get: async (address: string) => (await session.client.get(address, { failOnStatusCode: true })).body(),
    async api(address: string, init: RequestInit = {}): Promise<string> {
      const headers = { authorization: `Bearer ${key}` };
      const response = await fetch(`${session.url}/api/v1/${address}`, { ...init, headers });
      const body = await response.text();
      if (response.status !== 200) throw new Error(`${address} gave ${response.status}: ${body}`);
      return body;
    },
    async close() {
      await closeDatabase();
      await session.close();
    },
  };
}
export type Site = Awaited<ReturnType<typeof openSite>>;

/** Each part times some features. It may rely on what the parts before it have left. */
export type Part = (context: { site: Site; size: Size; time: Time; corpora: string }) => Promise<void>;

/** A request that sends these files to the API. */
export function sending(files: File[]): RequestInit {
  const body = new FormData();
  for (const [name, bytes] of files) body.append("file", new Blob([new Uint8Array(bytes)]), name);
  return { method: "POST", body };
}
