import { sumBy } from "es-toolkit";
import { type Answer, type Embedder, type Model, type Models, totalCost } from "./model";
import { ModelError } from "./model-error";

type Effort = Pick<Answer, "cost" | "milliseconds">;

/** Adds up what calls cost and how long they took, once the last has ended. */
export function createMeter() {
  const calls: Promise<Effort>[] = [];
  function count<Result extends Effort>(call: Promise<Result>) {
    calls.push(call);
    return call;
  }
  return {
    count,
    watch: (model: Model): Model => ({ ...model, ask: (request) => count(model.ask(request)) }),
    watchEmbedder: ({ name, embed, embedImages }: Embedder): Embedder => ({
      name,
      embed: (texts, signal) => count(embed(texts, signal)),
      embedImages: embedImages && ((images, signal) => count(embedImages(images, signal))),
    }),
    async total(): Promise<Effort> {
      const ended = (await Promise.allSettled(calls)).flatMap((call) =>
        call.status === "fulfilled" ? call.value : (call.reason instanceof ModelError && call.reason.effort) || [],
      );
      return {
        cost: totalCost(ended.map(({ cost }) => cost)),
        milliseconds: sumBy(ended, (call) => call.milliseconds),
      };
    },
  };
}

/** The same models, with a way to learn what all the calls made through them cost. */
export function metered(models: Models): { models: Models; cost(): Promise<number | null> } {
  const meter = createMeter();
  return {
    models: {
      ...models,
      get: (name) => meter.watch(models.get(name)),
      embedder: models.embedder && meter.watchEmbedder(models.embedder),
      pipeline: (name) => (input) => meter.count(models.pipeline(name)(input)),
    },
    cost: async () => (await meter.total()).cost,
  };
}
