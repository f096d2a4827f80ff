import { type Command, Option } from "commander";
import { modelsNamed } from "@/lib/config/models-named";
import { type ReadSettings, readSettingsSchema } from "@/lib/config/read-settings";
import { DocTuneError } from "@/lib/errors";
import { DEFAULT_SPEND_LIMIT, memoryBudget } from "@/lib/models/budget";
import { modelsFromEnvironment } from "@/lib/models/from-environment";
import { readConfigFolder } from "@/lib/pipeline/config-folder";
import { readsOnce } from "@/lib/pipeline/reads-once";
import { runPipeline } from "@/lib/pipeline/run-pipeline";
import { compute } from "@/lib/server/compute";
import { documentSkillsFolder } from "@/lib/server/home";
import { asJson, writeEachDocument } from "./each-document";
import { dollars } from "./options";

type Options = { config: string; out: string; details?: boolean; ocr?: ReadSettings["ocr"]; spend: number };

async function extract(sources: string[], { config: configPath, out, details, ocr, spend }: Options): Promise<void> {
  const { config, files } = await readConfigFolder(configPath);
  const fitted = { config: { ...config, read: { ...config.read, ocr: ocr ?? config.read.ocr } }, files };
  const paysFor = config.outside || modelsNamed(config).length > 0;
  const models = paysFor ? await modelsFromEnvironment({ budget: memoryBudget(spend) }) : undefined;
  const environment = {
    compute: compute({ once: readsOnce(config) }),
    models,
    agent: { skillsFolder: documentSkillsFolder() },
  };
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
    .option("--spend <dollars>", "the most that a config with a model may spend", dollars, DEFAULT_SPEND_LIMIT)
    .action(extract);
}
