import { z } from "zod";
import { operation } from "@/lib/server/operation";
import { configInput, storedConfig } from "@/lib/server/store/configs";
import { withNumbering } from "@/lib/server/store/numbering";
import { configNameSchema, hoursSchema } from "./create-config";

/** Changes what is noted about a config, never what it does. Pinning one unpins the baseline before it. */
export const updateConfig = operation({
  input: configInput.extend({
    name: configNameSchema.optional(),
    hours: hoursSchema.optional(),
    pinned: z.boolean().optional(),
  }),
  needs: "tune",
  async run({ projectId, configId, ...data }) {
    await storedConfig(projectId, configId);
    await withNumbering(projectId, async (transaction) => {
      if (data.pinned)
        await transaction.config.updateMany({ where: { projectId, pinned: true }, data: { pinned: false } });
      await transaction.config.update({ where: { id: configId }, data });
    });
  },
});
