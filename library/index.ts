import { z } from "zod";
import { readSettingsSchema } from "@/lib/config/read-settings";
import { DocTuneError } from "@/lib/errors";
import { readConfig } from "@/lib/pipeline/config-folder";
import { createExtractor } from "@/lib/pipeline/extractor";
import { readsOnce } from "@/lib/pipeline/reads-once";
import { DEFAULT_SPEND_LIMIT } from "@/lib/providers/budget";
import { documentSkillsFolder } from "@/lib/server/home";
import type { Extractor, LoadOptions } from "./doctune";
import { scratchCompute, withScratchFile } from "./scratch";

const loadOptions = z.strictObject({
  ocr: readSettingsSchema.shape.ocr.unwrap().optional(),
  spendLimit: z.number().min(0).default(DEFAULT_SPEND_LIMIT),
});

/** bin/library.js hands this on, under the types in doctune.d.ts. */
export async function loadConfig(source: string | Uint8Array, options: LoadOptions = {}): Promise<Extractor> {
  if (typeof source !== "string" && !(source instanceof Uint8Array)) {
    throw new DocTuneError("invalid", "Give the path of a config, or the bytes of its ZIP.");
  }
  const settings = loadOptions.safeParse(options);
  if (!settings.success)
    throw new DocTuneError("invalid", `The options are not valid.\n${z.prettifyError(settings.error)}`);
  const fitted = await readConfig(source);
  const { extract } = await createExtractor({
    ...settings.data,
    fitted,
    compute: scratchCompute(readsOnce(fitted.config)),
    skillsFolder: documentSkillsFolder(),
  });
  return {
    async extract(document, { questions } = {}) {
      if (!(document instanceof Uint8Array || document instanceof ArrayBuffer)) {
        throw new DocTuneError("invalid", "Give the document's bytes, such as those from readFile.");
      }
      const bytes = document instanceof ArrayBuffer ? new Uint8Array(document) : document;
      return withScratchFile(bytes, (file) => extract(file, questions));
    },
  };
}
