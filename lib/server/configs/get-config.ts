import { needsLabels } from "@/lib/config/needs-labels";
import { parseConfig } from "@/lib/config/yaml";
import { db } from "@/lib/server/db";
import { operation } from "@/lib/server/operation";
import { configInput, costsMoney, pipelineOf, storedConfig, titleOf } from "@/lib/server/store/configs";
import { FIGURE_COLUMNS, toFigure } from "@/lib/server/store/figure";

/** What was learned for each stage and field, in words. */
function learnedSummaries(yaml: string) {
  const { fields, calibration: _, ...stages } = parseConfig(yaml).learned;
  return [...Object.entries(stages), ...Object.entries(fields)].map(([name, { summary }]) => ({ name, summary }));
}

export const getConfig = operation({
  input: configInput,
  needs: "view",
  async run({ projectId, configId }) {
    const { createdAt, ...config } = await storedConfig(projectId, configId);
    const { user, parent, iterations, evaluations, requests } = await db().config.findUniqueOrThrow({
      where: { id: configId },
      select: {
        user: { select: { name: true } },
        parent: { select: { id: true, number: true, name: true } },
        iterations: { select: { number: true, hypothesis: true, run: { select: { id: true, number: true } } } },
        evaluations: {
          select: { ...FIGURE_COLUMNS, snapshot: { select: { number: true } } },
          orderBy: [{ snapshot: { number: "desc" } }, { measure: "desc" }],
        },
        requests: { select: { failure: true } },
      },
    });
    return {
      ...config,
      title: titleOf(config),
      paid: costsMoney(config),
      runsUnmeasured: config.yaml !== null && !needsLabels(pipelineOf(config)),
      createdAt: createdAt.toISOString(),
      madeBy: user?.name ?? null,
      parent: parent && { id: parent.id, title: titleOf(parent) },
      iteration: iterations.at(0) ?? null,
      learned: config.yaml === null ? [] : learnedSummaries(config.yaml),
      figures: evaluations.map((evaluation) => ({ ...toFigure(evaluation), snapshot: evaluation.snapshot.number })),
      evaluating: requests.some(({ failure }) => failure === null),
      failure: requests.find(({ failure }) => failure !== null)?.failure ?? null,
    };
  },
});

export type ConfigView = Awaited<ReturnType<typeof getConfig>>;
