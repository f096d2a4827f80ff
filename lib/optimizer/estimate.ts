import { max, min } from "es-toolkit/compat";
import { TEXTRACT } from "@/lib/config/read-settings";
import type { ModelFacts } from "@/lib/providers/model";
import { costAt, workingContext } from "@/lib/providers/model";
import type { Brief } from "./brief";

/** From a run that goes lightly to one that uses all that it is allowed, in US dollars. Null when a price is unknown. */
export type CostRange = [low: number, high: number] | null;

/** Tokens and calls of one iteration of the agent. */
const AGENT = { calls: 4, briefing: 9000, added: 4000, written: 600 };
/** What providers that cache a conversation charge for the part that they have seen, at best and at worst. */
const CACHED_PRICE = [0.1, 0.5];
/** Tokens of one page, for a cascade over a few fields and for a table from its text and image. */
const PAGE = [
  { input: 60, output: 3 },
  { input: 2500, output: 400 },
];
/** The share of iterations that ask a model about every tuning page, and of those that are kept and so tested. */
const SHARES = { paid: [0.1, 0.5], kept: [0.02, 0.2] };

function agentCost({ iterations, agent }: Brief, model: ModelFacts): CostRange {
  const { price } = model;
  if (!price) return null;
  const full = agent.compactAt * workingContext(model);
  const usual = (AGENT.briefing + Math.min(full, AGENT.briefing + iterations * AGENT.added)) / 2;
  const at = (cached: number) =>
    iterations *
    costAt(price, { input: AGENT.added + AGENT.calls * usual * cached, output: AGENT.calls * AGENT.written });
  return [at(CACHED_PRICE[0]), at(CACHED_PRICE[1])];
}

/** What a run may cost before its limit stops it, apart as its spend is reported later. */
export function estimateCost(
  brief: Brief,
  models: ModelFacts[],
  pages: { eval: number; test: number },
  textractPrice: number | null = null,
): Record<"agent" | "tuning" | "test", CostRange> {
  const driver = brief.optimizer === "agent" ? models.find(({ name }) => name === brief.agent.model) : undefined;
  const prices = models.filter(({ name }) => brief.models.includes(name)).map(({ price }) => price);

  function pipelineCost(pageCount: number, shares: number[]): CostRange {
    if (pageCount > 0 && prices.includes(null)) return null;
    const [low, high] = PAGE.map((tokens, end) => {
      const costs = prices.map((price) => (price ? costAt(price, tokens) : 0));
      const perPage = Math.min((end === 0 ? min(costs) : max(costs)) ?? 0, brief.costPerPage ?? Infinity);
      return perPage * pageCount * Math.max(1, brief.iterations * shares[end]);
    });
    // Textract reads a page once, however many configs use it.
    return [low, high + (brief.models.includes(TEXTRACT) ? pageCount * (textractPrice ?? 0) : 0)];
  }

  return {
    agent: driver ? agentCost(brief, driver) : [0, 0],
    tuning: pipelineCost(pages.eval, SHARES.paid),
    test: pipelineCost(pages.test, SHARES.kept),
  };
}
