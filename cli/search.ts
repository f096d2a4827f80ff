import { type Command, Option } from "commander";
import { LOCAL_ENGINES, type ReadSettings, THOROUGH_READING } from "@/lib/config/read-settings";
import { bestHits } from "@/lib/documents/search/search-pages";
import { compute } from "@/lib/server/compute";
import { documentFile } from "./each-document";
import { wholeNumber } from "./options";

type Options = { json?: boolean; top: number; ocr?: ReadSettings["ocr"] };

async function search(path: string, query: string, { json, top, ocr = THOROUGH_READING.ocr }: Options): Promise<void> {
  const pages = await compute().layOutDocument({
    file: await documentFile(path),
    settings: { ...THOROUGH_READING, ocr },
  });
  const { pages: best, passages } = bestHits(await compute().search({ pages, query }), top);
  if (json) console.log(JSON.stringify({ pages: best, passages }));
  else if (passages.length === 0) console.error("No page has any of those words.");
  else console.log(passages.map(({ page, text }) => `Page ${page}\n${text}`).join("\n\n"));
}

export function define(command: Command): void {
  command
    .argument("<file>", "the document")
    .argument("<query>", "keywords or a question")
    .option("--json", "print the pages, best first and counted from 1, and their passages as JSON")
    .option("--top <n>", "how many pages", wholeNumber, 10)
    .addOption(new Option("--ocr <engine>", "for scans and pictures").choices(LOCAL_ENGINES))
    .action(search);
}
