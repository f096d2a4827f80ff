import { sumBy, uniq } from "es-toolkit";
import type { Config } from "@/lib/config/config";
import { learns, settingsFor } from "@/lib/config/extract-settings";
import { isComputed } from "@/lib/config/finish-settings";
import { type CascadeSettings, extractModelSchema } from "@/lib/config/model-settings";
import { fallBackTo } from "@/lib/errors";
import type { Found } from "@/lib/learning/found";
import type { FoldedDocument } from "@/lib/optimizer/measure";
import type { Environment } from "@/lib/pipeline/environment";
import { describedTargets, findWithoutModel } from "@/lib/pipeline/extract";
import { fitConfig } from "@/lib/pipeline/fit-config";
import { type LabelledPart, labelledParts } from "@/lib/pipeline/labelled-parts";
import type { FittedConfig } from "@/lib/pipeline/learned-file";
import { tokensToAsk } from "@/lib/pipeline/prompting/calls";
import { escalations, passagesFor } from "@/lib/pipeline/prompting/cascade";
import type { Target } from "@/lib/schema/targets";

/** What a cascade would send of the tuning set, worked out from out-of-fold confidence without calling a model. */
export type Survey = {
  pages: number;
  /** Input tokens of the model alone, and what it would write for each of them. */
  alone: number;
  writtenShare: number;
  tokensAt(cascade: CascadeSettings): number;
  /** The tokens of asking for one target alone: where it is in doubt, or always and with the whole text. */
  usageFor(path: string, method: "cascade" | "model"): { input: number; output: number };
};

/** JSON full of figures takes more tokens than prose does. */
const CHARACTERS_A_WRITTEN_TOKEN = 3;

export async function surveyCascade(options: {
  config: Config;
  documents: FoldedDocument[];
  environment: Environment;
}): Promise<Survey> {
  const { config, documents, environment } = options;
  const { extract, schema, read } = config;
  const model = extract.model ?? extractModelSchema.parse({ name: "any" });

  async function surveyPart(fitted: FittedConfig, { file, pages, className }: LabelledPart) {
    const part = { file, pages };
    const targets = describedTargets(config).filter(
      (target) =>
        target.className === className &&
        learns(settingsFor(extract, target.path).method) &&
        !isComputed(config.finish, target.path),
    );
    const findings = new Map<Target, Found>();
    await findWithoutModel({ fitted, part, environment }, targets, findings);
    const transcript = await environment.compute.transcribe({ part, read, form: model.text });
    return [
      { model, targets, findings, transcript, passages: await passagesFor({ fitted, part, environment }, targets) },
    ];
  }
  const folds = uniq(documents.map(({ fold }) => fold)).map(async (fold) => {
    const fitted = await fitConfig({ config, environment, documents: documents.filter((each) => each.fold !== fold) });
    const held = documents.filter((each) => each.fold === fold).flatMap((each) => labelledParts(schema, each));
    return Promise.all(held.map((part) => surveyPart(fitted, part).catch(fallBackTo([]))));
  });
  const parts = (await Promise.all(folds)).flat(2);

  const inOneCall = { ...model, linesPerCall: Infinity };
  const alone = sumBy(parts, ({ targets, transcript }) =>
    tokensToAsk(
      extract,
      inOneCall,
      transcript,
      targets.map((target) => ({ target })),
    ),
  );
  const writtenFor = (findings: Map<Target, Found>, targets: Target[]) =>
    sumBy(targets, (target) => JSON.stringify([target.path, findings.get(target)?.value]).length) /
    CHARACTERS_A_WRITTEN_TOKEN;
  const written = sumBy(parts, ({ findings, targets }) => writtenFor(findings, targets));
  return {
    pages: sumBy(parts, ({ transcript }) => transcript.pages.length),
    alone,
    writtenShare: written / (alone || 1),
    tokensAt: (cascade) =>
      sumBy(parts, (part) =>
        tokensToAsk(extract, model, part.transcript, escalations({ ...part, extract: { ...extract, cascade } })),
      ),
    usageFor(path, method) {
      const usages = parts.map((part) => {
        const { transcript, findings } = part;
        const targets = part.targets.filter((target) => target.path === path);
        const asks = escalations({ ...part, extract, targets, findings: method === "model" ? new Map() : findings });
        const output = asks.length > 0 ? writtenFor(findings, targets) : 0;
        return { input: tokensToAsk(extract, model, transcript, asks), output };
      });
      return { input: sumBy(usages, ({ input }) => input), output: sumBy(usages, ({ output }) => output) };
    },
  };
}

/** The budgets that the search tries, as shares of what the model alone would be sent. */
export const TOKEN_SHARES = [0.1, 0.25, 1];

const THRESHOLDS = [
  0.995, 0.99, 0.98, 0.97, 0.95, 0.93, 0.9, 0.87, 0.84, 0.8, 0.75, 0.7, 0.65, 0.6, 0.55, 0.5, 0.4, 0.3, 0.2, 0.1,
];

/** New documents are sent more or less than the tuning set was, so a tenth of the budget is kept back. */
const HEADROOM = 0.9;

/** The highest threshold that keeps within a share of the model's own input tokens. Undefined when none sends anything. */
export function thresholdWithin(
  survey: Survey,
  cascade: CascadeSettings,
  share: number,
): { below: number; share: number } | undefined {
  for (const below of THRESHOLDS) {
    const sent = survey.tokensAt({ ...cascade, below }) / survey.alone;
    if (sent <= share * HEADROOM) return sent > 0 ? { below, share: sent } : undefined;
  }
}
