import { z } from "zod";
import { DocTuneError } from "@/lib/errors";
import { hasModels } from "@/lib/providers/endpoint";
import { db } from "@/lib/server/db";
import { operation } from "@/lib/server/operation";
import { sealKey, storedEndpoints } from "@/lib/server/store/endpoints";
import { endpointInput, withKey } from "./endpoint-input";

export const saveEndpoint = operation({
  input: endpointInput,
  needs: "site-admin",
  audit: { kind: "setting", action: "Saved a model endpoint" },
  async run(input) {
    const { id, settings } = input;
    const { name, models } = settings;
    if (hasModels(settings) && models.length === 0 && !settings.embeddingModel) {
      throw new DocTuneError("invalid", "Name at least one model.");
    }
    for (const other of (await storedEndpoints()).filter((endpoint) => endpoint.id !== id)) {
      if (other.name === name) throw new DocTuneError("conflict", `There is already an endpoint called ${name}.`);
      const both = models.find((model) => other.models.some((offered) => offered.name === model.name));
      if (both) throw new DocTuneError("conflict", `${other.name} already offers a model called ${both.name}.`);
    }
    const { key } = await withKey(input);
    const data = { name, settings, sealedKey: key ? await sealKey(key) : null };
    const saved = await (id ? db().endpoint.update({ where: { id }, data }) : db().endpoint.create({ data }));
    return { id: saved.id };
  },
});

export const removeEndpoint = operation({
  input: z.object({ id: z.string() }),
  needs: "site-admin",
  audit: { kind: "setting", action: "Removed a model endpoint" },
  async run({ id }) {
    await db().endpoint.deleteMany({ where: { id } });
  },
});
