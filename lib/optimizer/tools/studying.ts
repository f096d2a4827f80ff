import { range, uniq } from "es-toolkit";
import { z } from "zod";
import { readingFor } from "@/lib/config/extract-settings";
import { patternSchema } from "@/lib/config/pattern";
import { DocTuneError, fallBackTo } from "@/lib/errors";
import { formatCount, formatPercent } from "@/lib/format";
import type { FoldedDocument } from "@/lib/optimizer/measure";
import { diagnose } from "@/lib/optimizer/search/diagnosis";
import { ruleHypotheses } from "@/lib/optimizer/search/rule-hypotheses";
import { fitConfig } from "@/lib/pipeline/fit-config";
import { labelledParts } from "@/lib/pipeline/labelled-parts";
import { belongsTo, type Target } from "@/lib/schema/targets";
import { isBlank, type Scalar, valueAt } from "@/lib/values/json";
import { firstOf, quoted } from "./wording";
import {
  benchTool,
  documentNamed,
  draftOf,
  handleOf,
  handleSchema,
  readable,
  readableDocuments,
  targetNamed,
  type Workbench,
} from "./workbench";

const MOST_LINES = 200;
const MOST_DOCUMENTS = 8;

/** A document's parts that have a confirmed value for a target, each with that value. */
const labelledFor = ({ tuning }: Workbench, document: FoldedDocument, target: Target) =>
  labelledParts(tuning.setting.schema, document).flatMap(({ file, pages, className, values }) => {
    const value = className === target.className ? valueAt(values, target.names) : undefined;
    return value === undefined ? [] : [{ part: { file, pages }, value }];
  });

export const searchDocuments = benchTool({
  name: "search_documents",
  description:
    "Runs a pattern over every tuning document that you may read, and shows each match's first group with its line. Use it to see how a value is worded everywhere, and to try a pattern before it goes in the config.",
  input: z.strictObject({
    pattern: patternSchema.describe("RE2, as in the config. Write \\s+ between words, since lines break anywhere."),
    field: z.string().optional().describe("Also show each document's label for this field."),
    matches: z.int().min(1).max(10).default(2).describe("How many to show from each document."),
    around: z.int().min(0).max(3).default(0).describe("Lines to show before and after each."),
  }),
  async run({ pattern, field, matches: most, around }, bench) {
    const target = field ? targetNamed(bench, field) : undefined;
    const read = readingFor(await draftOf(bench), target?.path ?? "");
    const { compute } = bench.tuning.setting.environment;

    async function searched(document: FoldedDocument) {
      const part = { file: document.file };
      const matches = await compute.match({ part, read, pattern }).catch(fallBackTo([]));
      const { lines = [] } = matches.length > 0 ? await compute.transcribe({ part, read, form: "plain" }) : {};
      const labels = target ? labelledFor(bench, document, target).map(({ value }) => quoted(value)) : [];
      const shown = matches.slice(0, most).map(({ text, page, lines: own }) => {
        const near = range(own[0] - around, own[own.length - 1] + around + 1).flatMap((at) => lines[at]?.text ?? []);
        return `  ${quoted(text)} on page ${page}, in ${quoted(near.join(" "), 240 * (1 + around))}`;
      });
      const label = labels.length > 0 ? `; label ${labels.join(", ").slice(0, 300)}` : "";
      const heading = `- ${handleOf(document)}: ${formatCount(matches.length, "match", "matches")}${label}`;
      return { isHit: matches.length > 0, lines: matches.length > 0 || target ? [heading, ...shown] : [] };
    }
    const results = await Promise.all(readableDocuments(bench).map(searched));
    return [
      `It matches in ${results.filter(({ isHit }) => isHit).length} of ${formatCount(results.length, "document")}.`,
      ...firstOf(
        results.flatMap(({ lines }) => lines),
        MOST_LINES,
      ),
    ].join("\n");
  },
});

export const runnersUp = benchTool({
  name: "runners_up",
  description:
    "The learner's likeliest values for one field under the draft, each with its chance, its reasons and its line, and where the label stands among them. It tells a label that is outranked from one that is no candidate. It is free. Not for tables or choices.",
  input: z.strictObject({
    field: z.string(),
    documents: z
      .array(handleSchema)
      .max(MOST_DOCUMENTS)
      .optional()
      .describe("Unless given: the first few in which the field is wrong."),
  }),
  async run({ field, documents: handles }, bench) {
    const target = targetNamed(bench, field);
    const { setting, best } = bench.tuning;
    const config = await draftOf(bench);
    const isWrongIn = ({ id }: FoldedDocument) =>
      best.measurement.results
        .find((result) => result.id === id)
        ?.cells.some((cell) => cell.outcome !== "right" && belongsTo(cell.field, target.path));
    const chosen = handles?.length
      ? uniq(handles.map((handle) => documentNamed(bench, handle)))
      : readableDocuments(bench).filter(isWrongIn).slice(0, MOST_DOCUMENTS);

    async function explained(document: FoldedDocument): Promise<string[]> {
      const others = setting.documents.filter(({ fold }) => fold !== document.fold);
      const fitted = await fitConfig({ ...setting, config, documents: others });
      const learned = fitted.files.get(fitted.config.learned.fields[target.path]?.file);
      const lines: string[] = [];
      for (const { part, value } of labelledFor(bench, document, target)) {
        const labels = [value].flat().filter((each): each is Scalar => !isBlank(each) && typeof each !== "object");
        const read = readingFor(config, target.path);
        const found = learned && (await setting.environment.compute.explainField({ part, read, learned, labels }));
        if (!found) throw new DocTuneError("invalid", `${target.path} is not a learned value or list of values.`);
        lines.push(
          `\n## ${handleOf(document)}, label ${quoted(value)}`,
          ...found.ranked.map(
            ({ place, value, chance, isLabel, reasons, page, line }) =>
              `${place}. ${quoted(value)}, ${formatPercent(chance, 0)}${isLabel ? ", the label's place" : ""}. Page ${page}: ${quoted(line)}. ${quoted(reasons.join(" "), 300)}`,
          ),
          ...found.unranked.map(
            ({ label, isCandidate }) =>
              `${quoted(label)} ${isCandidate ? "is a candidate, but far down" : "is no candidate: it is not printed so, or is excluded"}.`,
          ),
        );
      }
      return lines;
    }
    const lines = (await Promise.all(chosen.map(explained))).flat();
    return firstOf(lines, MOST_LINES).join("\n") || `${target.path} is right in every document that you may read.`;
  },
});

export const findRules = benchTool({
  name: "find_rules",
  description:
    "Looks for rules that lead from the page or from other fields to labels that are not printed: rewritten text, units, date arithmetic, sums, code tables, thresholds and defaults. It gives each as a patch, and changes nothing. It is free.",
  input: z.strictObject({ fields: z.array(z.string()).optional().describe("Every field with errors unless given.") }),
  async run({ fields }, bench) {
    const { tuning } = bench;
    const paths = fields?.length ? fields.map((field) => targetNamed(bench, field).path) : undefined;
    const whole = diagnose(tuning, async () => []);
    const documents = readableDocuments(bench);
    const [cells, errors] = [whole.cells, whole.errors].map((all) =>
      all.filter(({ document }) => documents.includes(document)),
    );
    const diagnosis = { ...whole, documents, cells, errors, results: readable(bench, whole.results) };
    const found = await ruleHypotheses(diagnosis, tuning.setting.environment, { fields: paths });
    const lines = found.map(
      ({ title, reason, patch }) => `- ${title}. ${quoted(reason, 400)}\n  ${JSON.stringify(patch)}`,
    );
    return lines.join("\n") || "No rule explains the labels of these fields better than reading them does.";
  },
});
