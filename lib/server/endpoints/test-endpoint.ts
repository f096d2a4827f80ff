import { z } from "zod";
import { DocTuneError, messageOf } from "@/lib/errors";
import { formatDuration } from "@/lib/format";
import { memoryBudget } from "@/lib/models/budget";
import { createModels } from "@/lib/models/create-models";
import type { Endpoint } from "@/lib/models/endpoint";
import { listModels } from "@/lib/models/list-models";
import { userMessage } from "@/lib/models/model";
import { operation } from "@/lib/server/operation";
import { endpointInput, withKey } from "./endpoint-input";
import { allEndpoints } from "./stored-endpoints";

const MOST_MODELS = 5;
const MOST_DOLLARS = 1;

/** One tiny call to each model, with no retries. */
function tryOut(endpoint: Endpoint) {
  const models = createModels({
    endpoints: [{ ...endpoint, timeoutSeconds: Math.min(endpoint.timeoutSeconds, 30) }],
    budget: memoryBudget(Math.max(MOST_DOLLARS, endpoint.mostPerCall ?? 0)),
    retries: { attempts: 1, firstWait: 0 },
  });
  const trials = models.list
    .slice(0, MOST_MODELS)
    .map(({ name }): [string, () => Promise<unknown>] => [
      name,
      () => models.get(name).ask({ messages: [userMessage("Answer with the word ready.")], maxTokens: 32 }),
    ]);
  const { embedder } = models;
  if (embedder) trials.push([embedder.name, () => embedder.embed(["ready"])]);
  if (endpoint.transport === "pipeline") {
    trials.push([
      endpoint.name,
      () => models.pipeline(endpoint.name)({ input: { text: "This is a test." }, settings: {} }),
    ]);
  }
  if (trials.length === 0) throw new DocTuneError("invalid", "There is no model to test: name one.");
  return Promise.all(
    trials.map(async ([name, trial]) => {
      const start = performance.now();
      const failure = await trial().then(() => undefined, messageOf);
      return { name, works: !failure, message: failure ?? `Answered in ${formatDuration(performance.now() - start)}.` };
    }),
  );
}

/** Tests what a form holds, or an endpoint that is set up, by its name. */
export const testEndpoint = operation({
  input: z.object({ form: endpointInput.optional(), name: z.string().optional() }),
  needs: "site-admin",
  async run({ form, name }) {
    const endpoint = form ? await withKey(form) : (await allEndpoints()).find((each) => each.name === name);
    if (!endpoint) throw new DocTuneError("not-found", "This endpoint has been removed.");
    return tryOut(endpoint);
  },
});

export const findEndpointModels = operation({
  input: endpointInput,
  needs: "site-admin",
  run: async (input) => listModels(await withKey(input)),
});
