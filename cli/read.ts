import { type Command, Option } from "commander";
import { LOCAL_ENGINES, type ReadSettings, readSettingsSchema } from "@/lib/config/read-settings";
import type { DocumentFile, Page } from "@/lib/documents/page";
import { pageText } from "@/lib/documents/page-text";
import { unreadNotice } from "@/lib/documents/unread";
import { compute } from "@/lib/server/compute";
import { parseInput } from "@/lib/server/parse-input";
import { writeEachDocument } from "./each-document";

type Job = { file: DocumentFile; settings: ReadSettings };

const FORMATS = {
  /** A form feed parts the pages. */
  text: async (pages: Page[]) => ({ ".txt": pages.map((page) => `${pageText(page)}\n`).join("\f") }),
  markdown: async (_: Page[], job: Job) => ({ ".md": await compute().markdown(job) }),
  json: async (pages: Page[]) => ({ ".json": `${JSON.stringify({ pages })}\n` }),
};

type Options = Partial<ReadSettings> & { out: string; format: keyof typeof FORMATS };

async function read(sources: string[], { out, format, ...given }: Options): Promise<void> {
  const settings = parseInput(readSettingsSchema, { ocr: given.language && "tesseract", ...given });
  async function work(file: DocumentFile) {
    const pages = await compute().read({ file, settings });
    const notice = unreadNotice(pages);
    if (notice) console.error(`${file.path}: ${notice}`);
    return FORMATS[format](pages, { file, settings });
  }
  await writeEachDocument({ sources, out, work });
}

export function define(command: Command): void {
  const { reread } = readSettingsSchema.shape;
  command
    .argument("<file-or-folder...>", "the documents")
    .requiredOption("--out <folder>", "gets one file for each document")
    .addOption(new Option("--format <format>").choices(Object.keys(FORMATS)).default("text"))
    .addOption(new Option("--ocr <engine>", "for pages with no text layer").choices(LOCAL_ENGINES))
    .addOption(new Option("--reread <pages>", "text layers to replace by OCR").choices(reread.unwrap().options))
    .option("--language <code>", "read scans with tesseract in this language, such as rus")
    .action(read);
}
