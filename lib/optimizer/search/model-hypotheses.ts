import { intersection, minBy, sumBy, uniq } from "es-toolkit";
import { asksModel, learns, settingsFor } from "@/lib/config/extract-settings";
import { cascadeSettingsSchema } from "@/lib/config/model-settings";
import { stageModels } from "@/lib/config/models-named";
import { fieldPatch } from "@/lib/config/patch";
import { TEXTRACT } from "@/lib/config/read-settings";
import { formatCount, formatPercent } from "@/lib/format";
import type { Setting } from "@/lib/optimizer/tuning";
import { ASSUMED_PRICE } from "@/lib/providers/endpoint";
import type { ModelFacts } from "@/lib/providers/model";
import { costAt } from "@/lib/providers/model";
import { isAsked, isLearnable } from "@/lib/schema/questions";
import { belongsTo, targetsOf } from "@/lib/schema/targets";
import { TASKS } from "@/lib/schema/tasks";
import { type Survey, surveyCascade, TOKEN_SHARES, thresholdWithin } from "./cascade-threshold";
import { type Diagnosis, failingFields, type Hypothesis } from "./diagnosis";
import { toTextract } from "./textract-hypotheses";

const EXAMPLES = 2;

/** Begins the key of each of these hypotheses, so that a resumed search knows that it had got to them. */
export const PAID_KEY = "paid: ";

const priceOf = ({ price }: ModelFacts) => price ?? ASSUMED_PRICE;

/** The cheapest of the allowed models, and then the most capable. */
function modelsToTry({ brief, environment: { models } }: Setting): ModelFacts[] {
  const unlisted = brief.models.filter((name) => name !== TEXTRACT && !models?.list.some((each) => each.name === name));
  const allowed = [
    ...(models?.list.filter(({ name }) => brief.models.includes(name)) ?? []),
    ...unlisted.flatMap((name) => models?.get(name) ?? []),
  ];
  // A cost that is unknown is within no ceiling.
  const usable = allowed.filter(({ price }) => price || brief.costPerPage === null);
  return uniq([minBy(usable, (model) => priceOf(model).input), usable[0]]).filter((model) => model !== undefined);
}

function cascadeHypotheses({ config, errors }: Diagnosis, survey: Survey, model: ModelFacts, ceiling: number | null) {
  const tokens = { input: survey.alone, output: survey.alone * survey.writtenShare };
  const aloneAPage = costAt(priceOf(model), tokens) / survey.pages;
  const affordable = ceiling === null || aloneAPage === 0 ? Infinity : ceiling / aloneAPage;
  const cascade = config.extract.cascade ?? cascadeSettingsSchema.parse({});
  const { name } = model;
  const hypotheses = uniq(TOKEN_SHARES.map((share) => Math.min(share, affordable))).flatMap(
    (budget): Omit<Hypothesis, "promise">[] => {
      const found = thresholdWithin(survey, cascade, budget);
      if (!found) return [];
      const { below, share } = found;
      return [
        {
          key: `cascade ${name} ${budget.toPrecision(1)}`,
          title: `Ask ${name} about values under ${below * 100}% confidence`,
          reason: `${formatCount(errors.length, "value is", "values are")} wrong. Going by out-of-fold confidence, this threshold sends ${formatPercent(share, 0)} of the tokens that the model alone would need.`,
          patch: { extract: { method: "cascade", model: { name }, cascade: { ...cascade, below } } },
        },
      ];
    },
  );
  if (affordable < 1) return hypotheses;
  const reason = "The far end of the frontier: it shows what the cascade gives up, if anything.";
  return [
    ...hypotheses,
    {
      key: `model ${name}`,
      title: `Ask ${name} for every value`,
      reason,
      patch: { extract: { method: "model", model: { name } } },
    },
  ];
}

function stageHypotheses({ config, errors }: Diagnosis, { name }: ModelFacts): Omit<Hypothesis, "promise">[] {
  const stages = intersection(["split", "classify"], TASKS[config.schema.task].stages);
  const wrong = errors.filter(({ field }) => field === "class" || field === "sections").length;
  return (wrong > 0 ? stages : []).map((stage) => ({
    key: `${stage} by ${name}`,
    title: `Let ${name} ${stage}`,
    reason: `${formatCount(wrong, "class or section is", "classes or sections are")} wrong, and a model may know what the labels could not teach.`,
    patch: { [stage]: { method: "model", model: { name } } },
  }));
}

/** Only a model can answer the questions that come with documents. */
function questionHypotheses({ config, errors }: Diagnosis, { name }: ModelFacts): Omit<Hypothesis, "promise">[] {
  const asked = targetsOf(config.schema).filter(
    (target) => target.field.kind !== "question" && isAsked(config.schema, target),
  );
  const wrong = errors.filter(({ field }) => asked.some(({ path }) => belongsTo(field, path))).length;
  if (wrong === 0) return [];
  const ways = {
    model: [`Let ${name} answer each question`, "It is shown the whole text with each."],
    agentic: [`Send the document agent after each question, with ${name}`, "It can search, look at figures and count."],
  };
  return Object.entries(ways).map(([method, [title, how]]) => ({
    key: `questions ${method} ${name}`,
    title,
    reason: `${formatCount(wrong, "answer is", "answers are")} wrong. ${how}`,
    patch: { extract: { model: { name }, fields: Object.fromEntries(asked.map(({ path }) => [path, { method }])) } },
  }));
}

function transcriptHypotheses({ config, errors }: Diagnosis, { name }: ModelFacts): Omit<Hypothesis, "promise">[] {
  return targetsOf(config.schema)
    .filter(({ path, field }) => field.kind === "transcript" && errors.some((error) => error.field === path))
    .map(({ path }) => ({
      key: `${path} by ${name}`,
      title: `Let ${name} write ${path} from the page images`,
      reason: "A model may read handwriting, formulas and tables that OCR and layout rules cannot.",
      patch: { extract: { model: { name, input: "both" }, fields: { [path]: { method: "model" } } } },
    }));
}

/** Edits to a config whose extraction already asks a model. */
function refinements(diagnosis: Diagnosis): Omit<Hypothesis, "promise">[] {
  const { config, errors, documents, results } = diagnosis;
  const model = stageModels(config).extract;
  const theirs = errors.filter(({ evidence }) => evidence?.by === "model");
  if (!model || theirs.length === 0) return [];
  const wrong = `The model still gets ${formatCount(theirs.length, "value")} wrong.`;
  const edit = (key: string, title: string, why: string, settings: object) => ({
    key,
    title,
    reason: `${wrong} ${why}`,
    patch: { extract: { model: settings } },
  });
  const shortest = documents
    .map(({ file }, index) => ({ file, pages: results[index].prediction.pages }))
    .sort((a, b) => a.pages - b.pages);
  const examples = { documents: shortest.slice(0, EXAMPLES).map(({ file }) => file.hash.slice(0, 8)) };
  const harmed = failingFields(diagnosis).filter(({ target, errors: own }) => {
    const isModels = asksModel(settingsFor(config.extract, target.path).method);
    return isModels && sumBy(own, (error) => Number(theirs.includes(error))) > own.length / 2;
  });
  return [
    edit("model layout", "Keep columns aligned in the model's text", "It may be mixing up columns.", {
      text: "layout",
    }),
    edit("model examples", "Show the model two examples", "Examples show how the labels are written.", { examples }),
    edit("model images", "Show the model the page too", "The text may be misread.", { input: "both" }),
    ...harmed.slice(0, 1).flatMap(({ target: { path } }) => [
      {
        key: `${path} verified`,
        title: `Read ${path} twice, from the image and from the text`,
        reason: `${wrong} Where two readings of ${path} differ, a second look at the page can choose.`,
        patch: fieldPatch(path, { method: "verified" }),
      },
      {
        key: `${path} agentic`,
        title: `Send the document agent after ${path}`,
        reason: `${wrong} The agent can search for ${path} and look closely, at several calls a document.`,
        patch: fieldPatch(path, { method: "agentic" }),
      },
    ]),
    // Last, since it is kept for being cheaper even where it mends nothing, and then none of the above is tried.
    ...harmed
      .filter(({ target }) => isLearnable(config.schema, target))
      .slice(0, 2)
      .map(({ target: { path } }) => ({
        key: `${path} without a model`,
        title: `Read ${path} without the model`,
        reason: `Most errors in ${path} are the model's. The labels may follow a habit that it does not know.`,
        patch: fieldPatch(path, { method: "learned" }),
      })),
  ];
}

/** Edits that cost money to measure, in the order to try them: from the cheapest up. */
export async function modelHypotheses(diagnosis: Diagnosis, setting: Setting): Promise<Hypothesis[]> {
  const { config, errors } = diagnosis;
  const models = modelsToTry(setting);
  if (errors.length === 0) return [];
  const isLearned = targetsOf(config.schema).some(({ path }) => learns(settingsFor(config.extract, path).method));
  const survey = isLearned && models.length > 0 ? await surveyCascade({ ...setting, config }) : undefined;
  const ideas = models.flatMap((model) => [
    ...stageHypotheses(diagnosis, model),
    ...questionHypotheses(diagnosis, model),
    ...transcriptHypotheses(diagnosis, model),
    ...(survey ? cascadeHypotheses(diagnosis, survey, model, setting.brief.costPerPage) : []),
  ]);
  const reading = await toTextract(diagnosis, setting);
  return [...reading, ...ideas, ...refinements(diagnosis)].map((idea, index) => ({
    ...idea,
    key: PAID_KEY + idea.key,
    promise: 1 / (index + 1),
  }));
}
