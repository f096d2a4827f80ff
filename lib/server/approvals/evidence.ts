import { sortBy } from "es-toolkit";
import { db } from "@/lib/server/db";
import { storedEvaluation } from "@/lib/server/store/evaluations";
import { MOST_TRUSTED_FIRST } from "@/lib/server/store/figure";

/** The evaluation that best says how a config does on new documents: held out if there is one, and then the newest. */
export async function evidenceFor(projectId: string, configId: string) {
  const all = await db().evaluation.findMany({
    where: { configId },
    select: { id: true, measure: true },
    orderBy: { snapshot: { number: "desc" } },
  });
  const [best] = sortBy(all, [({ measure }) => MOST_TRUSTED_FIRST.indexOf(measure)]);
  return best ? storedEvaluation({ projectId, evaluationId: best.id }) : null;
}
