import { omit, uniqBy } from "es-toolkit";
import { z } from "zod";
import type { Endpoint } from "@/lib/providers/endpoint";
import type { ModelFacts } from "@/lib/providers/model";
import { tariffOf } from "@/lib/providers/prices";
import { operation } from "@/lib/server/operation";
import { allEndpoints } from "@/lib/server/store/endpoints";
import { endpointsFor } from "./project-access";

const factsOf = ({ url, models }: Endpoint): ModelFacts[] =>
  models.map((model) => omit(tariffOf(url, model), ["cost", "charge"]));

export const listEndpoints = operation({
  input: z.object({}),
  needs: "site-admin",
  audit: false,
  run: async () =>
    (await allEndpoints()).map((endpoint) => ({
      id: endpoint.id,
      settings: omit(endpoint, ["id", "key", "keyIsLost", "alsoServes"]),
      key: endpoint.keyIsLost ? ("lost" as const) : endpoint.key ? ("set" as const) : ("none" as const),
      models: factsOf(endpoint),
    })),
});

/** What a project's configs and briefs may name. Addresses are for admins alone. */
export const listModels = operation({
  input: z.object({ projectId: z.string() }),
  needs: "view",
  async run({ projectId }, actor) {
    const { allowed: endpoints, withheld } = await endpointsFor(projectId);
    return {
      /** The most capable first. */
      models: uniqBy(endpoints.flatMap(factsOf), ({ name }) => name),
      pipelines: endpoints.filter(({ transport }) => transport === "pipeline").map(({ name }) => name),
      /** Whether there are models that the project may not use. */
      isWithheld: withheld.some(({ models }) => models.length > 0),
      canAdd: actor.isAdmin,
    };
  },
});
