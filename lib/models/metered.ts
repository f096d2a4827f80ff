import { sumBy } from "es-toolkit";
import { type Answer, type Model, totalCost } from "./model";

/** A model that adds up what its calls cost and how long they take. */
export function metered(inner: Model, signal?: AbortSignal) {
  const answers: Answer[] = [];
  const model: Model = {
    ...inner,
    async ask(request) {
      const answer = await inner.ask({ signal, ...request });
      answers.push(answer);
      return answer;
    },
  };
  const effort = () => ({
    cost: totalCost(answers.map(({ cost }) => cost)),
    milliseconds: sumBy(answers, (answer) => answer.milliseconds),
  });
  return { model, effort };
}
