import type { Found } from "@/lib/learning/found";
import { questionAmong, tableFields } from "@/lib/schema/questions";
import type { Target } from "@/lib/schema/targets";
import { isBlank, isJsonObject, type Json, toPointer, valueAt } from "@/lib/values/json";
import type { StageRequest } from "./environment";
import type { Effort } from "./prediction";
import { sideBySide } from "./prompting/ask";

/** Asks a model for those of the targets that are set to be asked, and puts what it says in `findings`. */
type AskModel = (request: StageRequest, targets: Target[], findings: Map<Target, Found>) => Promise<Effort[]>;

type Answers = { found: Found[]; efforts: Effort[] };

function asGiven(question: Json | undefined): Found {
  const details = {
    confidence: 1,
    page: null,
    box: null,
    by: "rule" as const,
    reasons: ["It came with the document."],
  };
  return isBlank(question) ? { value: null, details: {} } : { value: question, details: { "": details } };
}

/** All that can be done without a model. */
async function bestPassage(
  { fitted, part, environment: { compute } }: StageRequest,
  { field }: Target,
  query: string,
): Promise<Found> {
  if (field.kind !== "text") return { value: null, details: {} };
  const pages = await compute.layOutDocument({ file: part.file, settings: fitted.config.read });
  const [{ passage }] = await compute.search({ pages, query });
  if (!passage) return { value: null, details: {} };
  const flags = ["No model was asked, so this is the passage that matches best, not an answer."];
  return {
    value: passage.text,
    details: { "": { confidence: 0, page: passage.page, box: passage.box, by: "rule", flags } },
  };
}

/** `targets` are the question's own and those of its answer. */
async function answerOne(
  request: StageRequest,
  targets: Target[],
  question: Json | undefined,
  askModel: AskModel,
): Promise<Answers> {
  const asked = targets.map((target) => {
    const description = [target.field.description, `It answers this question: ${question}`].filter(Boolean).join(" ");
    return { ...target, field: { ...target.field, description } };
  });
  const answers = isBlank(question) ? [] : asked.filter(({ field }) => field.kind !== "question");
  const findings = new Map<Target, Found>();
  const efforts = await askModel(request, answers, findings);
  const found = asked.map((target) => {
    if (!answers.includes(target)) return asGiven(target.field.kind === "question" ? question : null);
    return findings.get(target) ?? bestPassage(request, target, String(question));
  });
  return { found: await Promise.all(found), efforts };
}

/** A table keeps its questions, in their order. Its columns are asked for with the table's settings. */
async function answerRows(request: StageRequest, table: Target, askModel: AskModel): Promise<Answers> {
  const columns = tableFields(table.field);
  const targets = columns.flatMap((field) => (field.kind === "group" ? [] : { ...table, names: [field.name], field }));
  const given = valueAt(request.questions, table.names);
  const rows = await Promise.all(
    (Array.isArray(given) ? given : [])
      .filter(isJsonObject)
      .map((row) => answerOne(request, targets, row[questionAmong(columns)?.name ?? ""], askModel)),
  );
  const value = rows.map(({ found }) =>
    Object.fromEntries(found.map(({ value }, at) => [targets[at].field.name, value])),
  );
  const details = rows.flatMap(({ found }, row) =>
    found.flatMap(({ details }, at) =>
      Object.entries(details).map(([pointer, each]) => [toPointer([row, targets[at].field.name]) + pointer, each]),
    ),
  );
  return { found: [{ value, details: Object.fromEntries(details) }], efforts: rows.flatMap(({ efforts }) => efforts) };
}

/** Answers the questions that came with a document, each on its own. The findings are in the order of `targets`. */
export async function answerQuestions(given: StageRequest, targets: Target[], askModel: AskModel) {
  // An example's answer would be shown without its question.
  const request = { ...given, fitted: { ...given.fitted, files: new Map() } };
  const question = questionAmong(request.fitted.config.schema.fields);
  const done = question
    ? [await answerOne(request, targets, valueAt(request.questions, [question.name]), askModel)]
    : await Promise.all(targets.map((table) => answerRows(request, table, askModel)));
  return { ...sideBySide(done.flatMap(({ efforts }) => efforts)), found: done.flatMap(({ found }) => found) };
}
