import { METHODS, type MethodOf } from "@/lib/config/methods";
import type { StageRequest } from "./environment";
import { labelledParts } from "./labelled-parts";
import { classByPattern } from "./match-patterns";
import type { ClassFinding, Effort } from "./prediction";
import { classifyByModel, describedClasses } from "./prompting/classify-by-model";
import { openModelTask } from "./prompting/show";
import { readsOnDemand } from "./reads-on-demand";
import type { Stage } from "./stage";

type Classify = (request: StageRequest) => Promise<Effort & ClassFinding>;

const classifyLocally: Classify = async ({ fitted: { config, files }, part, environment }) => {
  const { read, classify: settings } = config;
  const learned = METHODS.classify[settings.method].learns && files.get(config.learned.classify?.file ?? "");
  const classes = describedClasses(config);
  const usualPages = readsOnDemand(config) ? config.learned.classify?.usualPages : undefined;
  return { ...(await environment.compute.classify({ part, read, classes, settings, learned, usualPages })), cost: 0 };
};

const BY_METHOD: Record<MethodOf<"classify">, Classify> = {
  names: classifyLocally,
  learned: classifyLocally,
  async model(request) {
    const { model } = request.fitted.config.classify;
    return model ? classifyByModel(await openModelTask(request, model)) : classifyLocally(request);
  },
};

/** Names the class of a document or of one section. */
export const classifyStage: Stage = {
  async fit({ config, documents, environment, keep }) {
    const { schema, read, classify: settings } = config;
    const examples = documents
      .flatMap((document) => labelledParts(schema, document))
      .flatMap(({ file, pages, className: name }) => (name === undefined ? [] : [{ file, pages, name }]));
    if (!METHODS.classify[settings.method].learns || examples.length === 0) return {};
    const classes = describedClasses(config);
    return { classify: keep(await environment.compute.learnClassifier({ classes, settings, read, examples })) };
  },

  async run(request, piece) {
    const matched = await classByPattern(request);
    const { name, evidence, ...effort } = matched
      ? { ...matched, cost: 0, milliseconds: 0 }
      : await BY_METHOD[request.fitted.config.classify.method](request);
    return { ...effort, pieces: [{ ...piece, class: { name, evidence } }] };
  },
};
