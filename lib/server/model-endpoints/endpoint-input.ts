import { z } from "zod";
import { DocTuneError } from "@/lib/errors";
import { type Endpoint, endpointSchema } from "@/lib/providers/endpoint";
import { storedEndpoints } from "@/lib/server/store/endpoints";

export const endpointInput = z.object({
  /** Of the endpoint that is being changed. */
  id: z.string().optional(),
  settings: endpointSchema,
  /** Left out, the stored key stays. Empty, there is none. */
  key: z
    .string()
    .trim()
    .regex(/^[!-~]{0,4000}$/, "A key has only plain letters, digits and signs, and no spaces.")
    .optional(),
});

/** A stored key is never sent to a new address: that would be a way to read it. */
export async function withKey({ id, settings, key }: z.infer<typeof endpointInput>): Promise<Endpoint> {
  const stored = (await storedEndpoints()).find((endpoint) => endpoint.id === id);
  if (id && !stored) throw new DocTuneError("not-found", "This endpoint has been removed.");
  if (key === undefined && stored?.key && stored.url !== settings.url) {
    throw new DocTuneError("invalid", "Enter the key again: a stored key is not sent to a new address.");
  }
  return { ...settings, key: key ?? stored?.key ?? "" };
}
