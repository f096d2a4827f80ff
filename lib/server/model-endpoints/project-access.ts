import { partition } from "es-toolkit";
import type { Gate } from "@/lib/providers/gate";
import type { Models } from "@/lib/providers/model";
import { ModelError } from "@/lib/providers/model-error";
import { db } from "@/lib/server/db";
import type { ModelAccess } from "@/lib/server/generated/client";
import { allEndpoints, type KnownEndpoint, referenceTo } from "@/lib/server/store/endpoints";

/** In US dollars. */
export const DEFAULT_MONTHLY_CAP = 100;

/** What a project starts with if an admin of the installation makes it. Any other starts with no endpoint. */
export const ADMINS_ACCESS = { allEndpoints: true, monthlyCap: DEFAULT_MONTHLY_CAP };

const HOW_TO_GET_ACCESS = "An admin of this installation can allow it on the Models page.";

const accessOf = (projectId: string) => db().modelAccess.findUnique({ where: { projectId } });

const allows = (access: ModelAccess | null, endpoint: KnownEndpoint): boolean =>
  access !== null && (access.allEndpoints || access.endpoints.includes(referenceTo(endpoint)));

/** The endpoints that a project may call, and those that it may not. They hold their keys in the clear. */
export async function endpointsFor(projectId: string) {
  const [endpoints, access] = await Promise.all([allEndpoints(), accessOf(projectId)]);
  const [allowed, withheld] = partition(endpoints, (endpoint) => allows(access, endpoint));
  return { allowed, withheld };
}

/** Makes room for a limit that was given at the command line, whose user needs no one's leave to spend it. */
export async function raiseMonthlyCap(projectId: string, monthlyCap: number): Promise<void> {
  await db().modelAccess.updateMany({ where: { projectId, monthlyCap: { lt: monthlyCap } }, data: { monthlyCap } });
}

async function requireAccess(projectId: string, endpoint: KnownEndpoint): Promise<void> {
  const { id, name } = endpoint;
  if (id !== null && (await db().endpoint.count({ where: { id } })) === 0) {
    throw new ModelError("denied", `The endpoint ${name} has been removed.`);
  }
  if (!allows(await accessOf(projectId), endpoint)) {
    throw new ModelError("denied", `This project may no longer use ${name}. ${HOW_TO_GET_ACCESS}`);
  }
}

/** Looks again before each call, so that taking an endpoint away also stops the work that is under way. */
export function checkingAccess(gate: Gate, projectId: string, endpoints: KnownEndpoint[]): Gate {
  return async (limits, tokens, signal) => {
    const leave = await gate(limits, tokens, signal);
    try {
      for (const endpoint of endpoints) if (endpoint.name === limits.name) await requireAccess(projectId, endpoint);
      return leave;
    } catch (error) {
      await leave();
      throw error;
    }
  };
}

/** The same models, which tell what is only withheld from the project from what is not set up at all. */
export function explainingWithheld(models: Models, withheld: KnownEndpoint[]): Models {
  const refusal = (what: string) =>
    new ModelError("not-set-up", `This project may not use ${what}. ${HOW_TO_GET_ACCESS}`);
  const offers = ({ models, alsoServes }: KnownEndpoint, model?: string) =>
    model ? models.some(({ name }) => name === model) || alsoServes?.(model) : models.length > 0;
  return {
    ...models,
    get(name) {
      try {
        return models.get(name);
      } catch (error) {
        throw withheld.some((endpoint) => offers(endpoint, name)) ? refusal(name ?? "any model") : error;
      }
    },
    pipeline(name) {
      try {
        return models.pipeline(name);
      } catch (error) {
        throw withheld.some((endpoint) => endpoint.name === name) ? refusal(name) : error;
      }
    },
  };
}
