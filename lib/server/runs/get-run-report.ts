import { DocTuneError } from "@/lib/errors";
import { formatCount, formatDuration, formatInterval, formatPageCost, formatPercent } from "@/lib/format";
import { automationInWords, layoutsInWords, ruleInWords } from "@/lib/pipeline/review/wording";
import { operation } from "@/lib/server/operation";
import { storedEvaluation } from "@/lib/server/store/evaluations";
import type { Figure } from "@/lib/server/store/figure";
import { runInput } from "@/lib/server/store/runs";
import { getRun, type RunView } from "./get-run";

const escaped = (text: string) => text.replace(/[\\`*_[\]<>|&]/g, "\\$&").replace(/\s+/g, " ");

const table = (head: string[], rows: string[][]) =>
  [head, head.map(() => "---"), ...rows].map((cells) => `| ${cells.map(escaped).join(" | ")} |`).join("\n");

const withInterval = (figure: Pick<Figure, "accuracy" | "interval">) =>
  `${formatPercent(figure.accuracy)} (95% interval ${formatInterval(figure.interval)})`;

const helpText = ({ help, documents }: RunView["advice"][number]) =>
  documents.length > 0 ? `${help} See ${documents.map(({ name }) => name).join(", ")}.` : help;

/** In the few lines. The Markdown and the data have every field. */
const FIELDS_TOLD = 5;

/** What a run came to: in a few lines, as Markdown, and as data. */
export const getRunReport = operation({
  input: runInput,
  needs: "view",
  async run(ids, actor) {
    const run = await getRun(actor, ids);
    if (run.best === null) throw new DocTuneError("conflict", `The run has no result. ${run.message}`);
    const { snapshot, iterations, brief, advice, automation, layouts } = run;
    const best = iterations[run.best];
    const headline = best.test ?? best.nested ?? best.eval;
    const { summary } = await storedEvaluation({ ...ids, evaluationId: headline.evaluationId });

    const measuredOn = {
      test: "on the held-out test set",
      nested: "by nested cross-validation",
      eval: "on the tuning set",
    };
    const lines = [
      automation &&
        `Automation, ${measuredOn[automation.measure]}: ${automationInWords(automation)} ${ruleInWords(automation.rule)}`,
      best.test &&
        `Held-out test set: ${withInterval(best.test)} on ${formatCount(snapshot.testDocuments, "document")}.`,
      best.nested && `No test set exists. Nested cross-validation: ${withInterval(best.nested)}.`,
      headline.measure === "eval"
        ? `${snapshot.testDocuments > 0 ? "The best config was not scored on the test set" : "No test set exists"}, so there is only a tuning score.`
        : null,
      `Tuning set: ${withInterval(best.eval)} on ${formatCount(best.measuredOn, "document")}, against ${formatPercent(iterations[0].eval.accuracy)} at the start. Choosing the best of many flatters this figure.`,
      layouts && layoutsInWords(layouts),
      `Cost per 1,000 pages: ${formatPageCost(headline.costPerPage)}. Time: ${formatDuration(headline.millisecondsPerPage)} a page.`,
      `The best config is iteration ${best.number} of ${iterations.length - 1}. ${run.message}`,
    ].filter((line) => line !== null);

    const limits = advice.slice(0, FIELDS_TOLD).map(({ field, limit }) => `  ${field}: ${limit}`);
    const adviceLines =
      advice.length > 0
        ? ["What limits the fields, on the tuning set:", ...limits, `What would help most: ${helpText(advice[0])}`]
        : [];

    const markdown = [
      `# DocTune run ${run.number}`,
      lines.map((line) => `- ${escaped(line)}`).join("\n"),
      ...(advice.length > 0
        ? [
            "## What would help most",
            escaped(helpText(advice[0])),
            table(
              ["Field", "What limits it, on the tuning set", "What would help"],
              advice.map((each) => [each.field, each.limit, helpText(each)]),
            ),
          ]
        : []),
      `## Fields, ${measuredOn[headline.measure]}`,
      table(
        ["Field", "Accuracy", "Precision", "Recall", "Wrong values"],
        summary.fields.map(([path, field]) => [
          path,
          withInterval(field),
          formatPercent(field.precision),
          formatPercent(field.recall),
          `${field.cells - field.right} of ${field.cells}`,
        ]),
      ),
      "## Iterations",
      table(
        ["Iteration", "Change", "Hypothesis", "Tuning set", "Test set", "Verdict"],
        iterations.map((iteration) => [
          String(iteration.number),
          iteration.title,
          iteration.hypothesis,
          formatPercent(iteration.eval.accuracy),
          formatPercent(iteration.test?.accuracy),
          `${iteration.isUndone ? "Kept, and later undone" : iteration.kept ? "Kept" : "Discarded"}. ${iteration.verdict}`,
        ]),
      ),
    ].join("\n\n");

    const plain = (figure: Figure | null) =>
      figure && {
        accuracy: figure.accuracy,
        interval: figure.interval,
        costPerPage: figure.costPerPage,
        fields: Object.fromEntries(figure.fields),
      };
    const data = {
      status: run.status,
      stopReason: run.message,
      brief,
      documents: { eval: snapshot.evalDocuments, test: snapshot.testDocuments },
      best: best.number,
      advice: advice.map((each) => ({ ...each, documents: each.documents.map(({ name }) => name) })),
      automation,
      layouts,
      eval: plain(best.eval),
      test: plain(best.test),
      nested: plain(best.nested),
      headline: {
        measure: headline.measure,
        ...summary,
        fields: Object.fromEntries(summary.fields),
        segments: Object.fromEntries(summary.segments),
      },
      iterations: iterations.map(({ config: _, ...iteration }) => ({
        ...iteration,
        eval: plain(iteration.eval),
        test: plain(iteration.test),
        nested: plain(iteration.nested),
      })),
    };
    return { configId: best.config.id, lines: [...lines, ...adviceLines], markdown: `${markdown}\n`, data };
  },
});
