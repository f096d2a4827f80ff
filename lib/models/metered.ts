import { type Answer, type Models, totalCost } from "./model";

/** The same models, with a way to learn what all the calls made through them cost, once the last has ended. */
export function metered(models: Models): { models: Models; cost(): Promise<number | null> } {
  const calls: Promise<Pick<Answer, "cost">>[] = [];
  function count<Result extends Pick<Answer, "cost">>(call: Promise<Result>) {
    calls.push(call);
    return call;
  }
  return {
    models: {
      ...models,
      get(name) {
        const model = models.get(name);
        return { ...model, ask: (request) => count(model.ask(request)) };
      },
      pipeline: (name) => (input) => count(models.pipeline(name)(input)),
    },
    async cost() {
      const ended = await Promise.allSettled(calls);
      return totalCost(ended.map((call) => (call.status === "fulfilled" ? call.value.cost : 0)));
    },
  };
}
