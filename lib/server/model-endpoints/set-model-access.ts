import { z } from "zod";
import { db } from "@/lib/server/db";
import { operation } from "@/lib/server/operation";
import { authorize } from "@/lib/server/permissions";
import { allEndpoints, referenceTo } from "@/lib/server/store/endpoints";
import { DEFAULT_MONTHLY_CAP } from "./project-access";
import { monthOf } from "./spend";

/** Every project with what it may call, and what it has spent this month. */
export const listModelAccess = operation({
  input: z.object({}),
  needs: "site-admin",
  audit: false,
  async run() {
    const projects = await db().project.findMany({
      select: { id: true, name: true, modelAccess: true },
      orderBy: [{ name: "asc" }, { createdAt: "asc" }],
    });
    return {
      endpoints: (await allEndpoints()).map((endpoint) => ({ reference: referenceTo(endpoint), name: endpoint.name })),
      projects: await Promise.all(
        projects.map(async ({ id, name, modelAccess }) => ({
          id,
          name,
          allEndpoints: modelAccess?.allEndpoints ?? false,
          endpoints: modelAccess?.endpoints ?? [],
          monthlyCap: modelAccess?.monthlyCap ?? DEFAULT_MONTHLY_CAP,
          spent: (await monthOf(id)).spent,
        })),
      ),
    };
  },
});

export const setModelAccess = operation({
  input: z.object({
    projectId: z.string(),
    allEndpoints: z.boolean().default(false),
    /** References, as `listModelAccess` gives them. */
    endpoints: z.array(z.string().max(200)).max(1000).default([]),
    monthlyCap: z.number().min(0, "A cap cannot be less than $0.").default(DEFAULT_MONTHLY_CAP),
  }),
  needs: "site-admin",
  audit: { kind: "access", action: "Set a project's access to models" },
  async run({ projectId, ...access }, actor) {
    await authorize(actor, projectId, "manage");
    await db().modelAccess.upsert({ where: { projectId }, create: { projectId, ...access }, update: access });
  },
});
