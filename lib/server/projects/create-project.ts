import { z } from "zod";
import { schemaSchema } from "@/lib/schema/schema";
import { db } from "@/lib/server/db";
import { ADMINS_ACCESS } from "@/lib/server/model-endpoints/project-access";
import { operation } from "@/lib/server/operation";

export const projectNameSchema = z.string().trim().min(1, "A project needs a name.").max(120);

/** Without a schema, the project takes one from its first import or from the schema editor. */
export const createProject = operation({
  input: z.object({
    name: projectNameSchema,
    schema: schemaSchema.prefault({ task: "extraction" }),
    synthetic: z.boolean().default(false),
  }),
  needs: "signed-in",
  run: (project, { userId, isAdmin }) =>
    db().project.create({
      data: {
        ...project,
        members: { create: userId ? [{ userId, role: "admin" }] : [] },
        modelAccess: isAdmin ? { create: ADMINS_ACCESS } : undefined,
      },
      select: { id: true },
    }),
});
