import { mapValues } from "es-toolkit";
import { LRUCache } from "lru-cache";
import type { Page } from "@/lib/documents/page";
import type { Target } from "@/lib/schema/targets";
import type { Found } from "./found";
import { applyLearned, type LearnedTarget, learnTarget } from "./learn-target";

const untaught = new LRUCache<string, LearnedTarget, Target>({
  max: 500,
  memoMethod: (_key, _stale, { context }) => learnTarget({ target: context, settings: {}, examples: [] }),
});

/** The best that a field's name and description alone give: the learner, before it has seen a label. */
export function guessByName({ target, pages }: { target: Target; pages: Page[] }): Found {
  const found = applyLearned(untaught.memo(JSON.stringify(target), { context: target }), pages);
  return { ...found, details: mapValues(found.details, (evidence) => ({ ...evidence, by: "names" as const })) };
}
