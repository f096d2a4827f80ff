import { DocTuneError, messageOf } from "@/lib/errors";
import { formatDuration } from "@/lib/format";
import { memoryBudget } from "./budget";
import { createModels } from "./create-models";
import type { Endpoint } from "./endpoint";
import type { Model } from "./model";
import { type Finding, PROBES, yellowSquare } from "./probes";

const MOST_MODELS = 5;
const MOST_DOLLARS = 1;
const MOST_SECONDS = 60;

type Check = Finding & { name: string };

/** How one model, embedder, reader or pipeline did. `message` is that of its first failure, or else of its first check. */
export type Trial = { name: string; works: boolean; message: string; checks: Check[] };

function trialOf(name: string, checks: Check[]): Trial {
  const failure = checks.find(({ outcome }) => outcome === "fails");
  return { name, works: !failure, message: (failure ?? checks[0]).message, checks };
}

async function tryModel(model: Model): Promise<Trial> {
  const checks: Check[] = [];
  for (const { name, run, isOptional } of PROBES) {
    const failed = (error: unknown): Finding => ({
      outcome: isOptional ? "limited" : "fails",
      message: messageOf(error),
    });
    checks.push({ name, ...(await run(model).catch(failed)) });
    if (checks[0].outcome === "fails") break;
  }
  return trialOf(model.name, checks);
}

async function tryOnce(name: string, call: Promise<unknown>): Promise<Trial> {
  const start = performance.now();
  const finding = await call.then(
    (): Finding => ({ outcome: "works", message: `Answered in ${formatDuration(performance.now() - start)}.` }),
    (error): Finding => ({ outcome: "fails", message: messageOf(error) }),
  );
  return trialOf(name, [{ name: "Answer", ...finding }]);
}

/** Tries what a run needs of an endpoint's first models, with made-up input and no retries. */
export async function checkEndpoint(endpoint: Endpoint): Promise<Trial[]> {
  const models = createModels({
    endpoints: [{ ...endpoint, timeoutSeconds: Math.min(endpoint.timeoutSeconds, MOST_SECONDS) }],
    budget: memoryBudget(Math.max(MOST_DOLLARS, endpoint.mostPerCall ?? 0)),
    retries: { attempts: 1, firstWait: 0 },
  });
  const trials = models.list.slice(0, MOST_MODELS).map(({ name }) => tryModel(models.get(name)));
  if (models.embedder) trials.push(tryOnce(models.embedder.name, models.embedder.embed(["ready"])));
  if (models.reader) trials.push(tryOnce(endpoint.name, yellowSquare().then(models.reader.read)));
  if (endpoint.transport === "pipeline") {
    const input = { input: { text: "This is a test." }, settings: {} };
    trials.push(tryOnce(endpoint.name, models.pipeline(endpoint.name)(input)));
  }
  if (trials.length === 0) throw new DocTuneError("invalid", "There is no model to test: name one.");
  return Promise.all(trials);
}
