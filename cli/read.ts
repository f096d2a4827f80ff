import { type Command, Option } from "commander";
import { type ReadSettings, readSettingsSchema } from "@/lib/config/read-settings";
import { type DocumentFile, UNREAD } from "@/lib/documents/page";
import { pageText } from "@/lib/documents/page-text";
import { compute } from "@/lib/server/compute";
import { parseInput } from "@/lib/server/operation";
import { writeEachDocument } from "./each-document";

type Job = { file: DocumentFile; settings: ReadSettings };

const FORMATS = {
  /** A form feed parts the pages. */
  text: async (job: Job) => ({ ".txt": (await compute().read(job)).map((page) => `${pageText(page)}\n`).join("\f") }),
  markdown: async (job: Job) => ({ ".md": await compute().markdown(job) }),
  json: async (job: Job) => ({ ".json": `${JSON.stringify({ pages: await compute().read(job) })}\n` }),
};

type Options = Partial<ReadSettings> & { out: string; format: keyof typeof FORMATS };

async function read(sources: string[], { out, format, ...given }: Options): Promise<void> {
  const settings = parseInput(readSettingsSchema, { ocr: given.language && "tesseract", ...given });
  async function work(file: DocumentFile) {
    const written = await FORMATS[format]({ file, settings });
    if (Object.values(written).some((text) => text.includes(UNREAD))) {
      const { unread } = await compute().outline({ file, settings });
      if (unread) console.error(`${file.path}: ${unread}`);
    }
    return written;
  }
  await writeEachDocument({ sources, out, work });
}

export function define(command: Command): void {
  const { ocr, reread } = readSettingsSchema.shape;
  command
    .argument("<file-or-folder...>", "the documents")
    .requiredOption("--out <folder>", "gets one file for each document")
    .addOption(new Option("--format <format>").choices(Object.keys(FORMATS)).default("text"))
    .addOption(new Option("--ocr <engine>", "for pages with no text layer").choices(ocr.unwrap().options))
    .addOption(new Option("--reread <pages>", "text layers to replace by OCR").choices(reread.unwrap().options))
    .option("--language <code>", "read scans with tesseract in this language, such as rus")
    .action(read);
}
