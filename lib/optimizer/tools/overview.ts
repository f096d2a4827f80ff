import { z } from "zod";
import { type Config, startingConfig } from "@/lib/config/config";
import { printYaml } from "@/lib/config/yaml";
import { formatCount, formatMoney } from "@/lib/format";
import { shortfalls } from "@/lib/optimizer/close-run";
import { toJsonSchema } from "@/lib/schema/to-json-schema";
import { logText } from "./log-text";
import { editLines, figuresOf, firstOf, quoted, section, tallyLine, worstFirst } from "./wording";
import { benchTool, draftOf, handleOf, readableDocuments, type Workbench } from "./workbench";

/** What is left of the run's limits. Time is left out: it would make no two requests alike, and rarely binds. */
export async function remainingText({ tuning, spend }: Workbench): Promise<string> {
  const { used, limit } = await spend();
  const left = Math.max(0, tuning.setting.brief.iterations + 1 - tuning.iterations.length);
  return `${formatCount(left, "iteration")} left; ${formatMoney(used)} spent of ${formatMoney(limit)}.`;
}

function learnedLines({ learned }: Config): string[] {
  const { fields, examples: _, calibration: __, ...stages } = learned;
  return Object.entries({ ...stages, ...fields }).flatMap(([name, part]) =>
    part && part.summary.length > 0 ? `- ${name}: ${quoted(part.summary.join(" "), 500)}` : [],
  );
}

export async function overviewText(bench: Workbench): Promise<string> {
  const { tuning } = bench;
  const { iteration, measurement } = tuning.best;
  const { summary, results } = measurement;
  const settings = editLines(startingConfig(iteration.config.schema), iteration.config);
  const documents = readableDocuments(bench).map((document) => {
    const tally = summary.documents[document.id];
    const index = tuning.setting.documents.indexOf(document);
    const state = tally
      ? `${results[index].prediction.pages} p., ${tally.cells - tally.right} of ${tally.cells} wrong`
      : "not measured yet";
    return `- ${handleOf(document)}: ${state}${document.segment === null ? "" : `, segment ${quoted(document.segment)}`}`;
  });
  const held = tuning.setting.documents.length - documents.length;
  return [
    `Best so far is iteration ${iteration.number}: ${figuresOf(measurement)}.`,
    await remainingText(bench),
    ...shortfalls(tuning),
    ...section("Fields, worst first", firstOf(worstFirst(summary.fields).map(tallyLine), 100)),
    ...section("Segments, worst first", firstOf(worstFirst(summary.segments).map(tallyLine), 30)),
    ...section("Tuning documents", firstOf(documents, 60)),
    ...(held > 0 ? [`${held} more are held back from you. They count in every score.`] : []),
    ...section("The best config, where it differs from the defaults", settings),
    ...section("What it learned from the labels", firstOf(learnedLines(iteration.config), 40)),
    ...section("Draft edits, not measured yet", editLines(iteration.config, await draftOf(bench))),
  ].join("\n");
}

export const overview = benchTool({
  name: "overview",
  description: "Where the run stands. Reading it costs nothing.",
  input: z.strictObject({
    show: z
      .enum(["scores", "config", "schema", "log"])
      .default("scores")
      .describe(
        "scores: the best config by field, segment and document. config: the whole draft. schema: the fields and how each is scored. log: all that was tried and noted.",
      ),
  }),
  async run({ show }, bench) {
    if (show === "log") return logText(bench);
    if (show === "schema") return JSON.stringify(toJsonSchema(bench.tuning.setting.schema));
    if (show === "scores") return overviewText(bench);
    const { schema: _, learned: __, ...settings } = await draftOf(bench);
    return printYaml(settings);
  },
});
