import { readSettingsSchema } from "@/lib/config/read-settings";
import { compute } from "@/lib/server/compute";
import { operation } from "@/lib/server/operation";
import { localFile } from "@/lib/server/storage";
import { documentInput, findDocument } from "./find-document";

/** Every word of a document in reading order, with its box on the page's picture. */
export const getWords = operation({
  input: documentInput,
  needs: "view",
  async run(ids) {
    const { hash } = await findDocument(ids, { hash: true });
    return compute().words({ file: await localFile(hash), settings: readSettingsSchema.parse({}) });
  },
});
