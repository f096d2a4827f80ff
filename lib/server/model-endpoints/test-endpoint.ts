import { z } from "zod";
import { DocTuneError } from "@/lib/errors";
import { checkEndpoint } from "@/lib/providers/check-endpoint";
import { listModels } from "@/lib/providers/list-models";
import { operation } from "@/lib/server/operation";
import { allEndpoints } from "@/lib/server/store/endpoints";
import { endpointInput, withKey } from "./endpoint-input";

/** Tests what a form holds, or an endpoint that is set up, by its name. */
export const testEndpoint = operation({
  input: z.object({ form: endpointInput.optional(), name: z.string().optional() }),
  needs: "site-admin",
  audit: false,
  async run({ form, name }) {
    const endpoint = form ? await withKey(form) : (await allEndpoints()).find((each) => each.name === name);
    if (!endpoint) throw new DocTuneError("not-found", "This endpoint has been removed.");
    return checkEndpoint(endpoint);
  },
});

export const findEndpointModels = operation({
  input: endpointInput,
  needs: "site-admin",
  audit: false,
  run: async (input) => listModels(await withKey(input)),
});
