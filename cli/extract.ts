import { type Command, Option } from "commander";
import { type ReadSettings, readSettingsSchema } from "@/lib/config/read-settings";
import { DocTuneError } from "@/lib/errors";
import { readConfigFolder } from "@/lib/pipeline/config-folder";
import { runPipeline } from "@/lib/pipeline/run-pipeline";
import { compute } from "@/lib/server/compute";
import { writeEachDocument } from "./each-document";

type Options = { config: string; out: string; details?: boolean; ocr?: ReadSettings["ocr"] };

const asJson = (value: unknown) => `${JSON.stringify(value, null, 2)}\n`;

async function extract(sources: string[], { config: configPath, out, details, ocr }: Options): Promise<void> {
  const { config, files } = await readConfigFolder(configPath);
  const fitted = { config: { ...config, read: { ...config.read, ocr: ocr ?? config.read.ocr } }, files };
  const environment = { compute: compute() };
  await writeEachDocument({
    sources,
    out,
    async work(file) {
      const prediction = await runPipeline({ fitted, file, environment });
      if (prediction.failure !== null) throw new DocTuneError("unreadable", prediction.failure);
      return { ".json": asJson(prediction.values), ...(details && { ".details.json": asJson(prediction.details) }) };
    },
  });
}

export function define(command: Command): void {
  command
    .argument("<file-or-folder...>", "the documents")
    .requiredOption("--config <file>", "a config.yaml, with its learned folder beside it")
    .requiredOption("--out <folder>", "gets <name>.json for each document")
    .option("--details", "also write <name>.details.json, with each value's confidence, page and box")
    .addOption(
      new Option("--ocr <engine>", "in place of the config's").choices(readSettingsSchema.shape.ocr.unwrap().options),
    )
    .action(extract);
}
