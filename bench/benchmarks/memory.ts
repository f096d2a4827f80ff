import { readFile, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { PDFDocument } from "@cantoo/pdf-lib";
import { range } from "es-toolkit";
import { type Benchmark, cpuSeconds } from "@/bench/benchmark";
import { askDocument } from "@/lib/assistant/ask-document";
import { passingMemory } from "@/lib/assistant/memory";
import { layoutJobs } from "@/lib/documents/layout-jobs";
import { renderPage } from "@/lib/documents/render-page";
import { hashBytes } from "@/lib/hash";
import { seededRandom } from "@/lib/random";
import { scanPdf } from "@/lib/sample/scan";
import { type Scripted, startModelServer } from "@/test/model-server";
import { writeTextPdf } from "@/test/text-pdf";

const PAGES = 4;
const call = (name: string, input: object = {}): Scripted => ({ toolCalls: [{ name, arguments: input }] });

/** The calls that each skill asks for, on one page. */
function queryOf(index: number) {
  const pages = [(index % PAGES) + 1];
  const region = `p${pages[0]}r1`;
  const values = { json: { values: [] } };
  const scripts = {
    transcription: [
      call("read_pages", { pages }),
      call("reread_region", { region }),
      call("give_transcript", { pages }),
    ],
    inspection: [
      call("search", { query: `clause ${index}` }),
      call("gather_evidence", { question: `What does clause ${index} say?`, pages }),
      { json: { evidence: [] } },
      call("answer", { text: "As cited.", regions: [region] }),
    ],
    "key-fields": [
      call("extract_fields", { fields: [{ name: `Fee ${index}` }], pages }),
      values,
      values,
      call("give_fields"),
    ],
  };
  const skill = (["transcription", "inspection", "key-fields"] as const)[index % 3];
  return { skill, script: scripts[skill] };
}

async function scannedContract(scratch: string): Promise<Uint8Array> {
  const clause = (number: number) => `Clause ${number}: the fee of ${number * 35}.00 falls due within ${number} days.`;
  const whole = await PDFDocument.create();
  for (const page of range(PAGES)) {
    const typed = await writeTextPdf(scratch, [range(8).flatMap((line) => [clause(8 * page + line), ""])]);
    const scan = await PDFDocument.load(await scanPdf(await readFile(typed.path), seededRandom(page)));
    whole.addPage((await whole.copyPages(scan, [0]))[0]);
  }
  return whole.save();
}

/** Thirty queries on one generated scan, with a scripted model. Each starts with an empty cache on disk, so only memory helps. */
export const run: Benchmark = async function* ({ scratch }) {
  const bytes = await scannedContract(scratch);
  const file = { path: join(scratch, "scan.pdf"), hash: hashBytes(bytes) };
  await writeFile(file.path, bytes);

  let reference: number | undefined;
  for (const remembers of [false, true]) {
    const kept = passingMemory();
    let seconds = 0;
    for (const index of range(30)) {
      const { skill, script } = queryOf(index);
      const server = await startModelServer(script);
      const compute = { ...layoutJobs(join(scratch, `${remembers}-${index}`)), render: renderPage };
      const subject = { file, pages: PAGES, compute, memory: remembers ? kept : passingMemory() };
      const query = { skill, query: `Query ${index}`, skillsFolder: "skills/document", model: server.models().get() };
      seconds += await cpuSeconds(() => askDocument({ ...subject, ...query }).finally(server.close));
    }
    reference ??= seconds;
    yield { Memory: remembers ? "kept" : "none", "CPU s": seconds.toFixed(1), Ratio: (seconds / reference).toFixed(2) };
  }
};
