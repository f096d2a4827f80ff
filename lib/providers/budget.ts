import { sum } from "es-toolkit";
import { formatMoney } from "@/lib/format";
import type { Usage } from "./model";
import { ModelError } from "./model-error";

export const DEFAULT_SPEND_LIMIT = 10;

/** `assumed` dollars stand in for a cost that is unknown. They count toward the limit, and are not shown as spend. */
export type Charge = { dollars: number; assumed: boolean; usage: Usage };

/** A spending limit in US dollars. What is spent and what calls in flight may yet cost never pass it together. */
export interface Budget {
  /**
   * Sets aside the most that a call can cost, waiting if calls in flight are in the way, and throws `spend-limit`
   * if what is left cannot cover it. The function returned must be called once, with nothing if nothing was spent.
   */
  reserve(most: number, signal?: AbortSignal): Promise<(charge?: Charge) => Promise<void>>;
}

export const spendLimitError = (limit: number, spent: number, most: number): ModelError =>
  new ModelError(
    "spend-limit",
    `Reached the spending limit of ${formatMoney(limit)}: ${formatMoney(spent)} is used, and the next call could cost ${formatMoney(most)}.`,
  );

/** A budget for one process. */
export function memoryBudget(limit = DEFAULT_SPEND_LIMIT): Budget & { charges: Charge[] } {
  const charges: Charge[] = [];
  const inFlight = new Map<Promise<void>, number>();
  let spent = 0;
  return {
    charges,
    async reserve(most) {
      while (sum([spent, most, ...inFlight.values()]) > limit) {
        if (spent + most > limit) throw spendLimitError(limit, spent, most);
        await Promise.race(inFlight.keys());
      }
      let announce = () => {};
      const settled = new Promise<void>((resolve) => {
        announce = resolve;
      });
      inFlight.set(settled, most);
      return async (charge) => {
        if (charge) charges.push(charge);
        spent += charge?.dollars ?? 0;
        inFlight.delete(settled);
        announce();
      };
    },
  };
}
