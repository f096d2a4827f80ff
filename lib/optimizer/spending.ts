import type { Brief } from "./brief";

/**
 * Shares of the spending limit that are held back for the end of a run whose pipeline may cost money. They are fixed,
 * because what the optimizer may spend must not depend on what the test documents cost.
 */
const HELD_BACK = { fullRun: 0.1, test: 0.25 };

/** How much of its limit a run may have spent while it tunes, and once it has run its winner in full. */
export function spendingStages(
  brief: Brief,
  run: { isPaid: boolean; hasTest: boolean },
): { tuning: number; closing: number } {
  const closing = brief.spendLimit * (run.isPaid && run.hasTest ? 1 - HELD_BACK.test : 1);
  return { tuning: closing - (run.isPaid ? brief.spendLimit * HELD_BACK.fullRun : 0), closing };
}
