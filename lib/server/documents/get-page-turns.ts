import { readSettingsSchema } from "@/lib/config/read-settings";
import { compute } from "@/lib/server/compute";
import { operation } from "@/lib/server/operation";
import { localFile } from "@/lib/server/storage";
import { documentInput, findDocument } from "@/lib/server/store/documents";

/** For each page, the quarter turn clockwise, in degrees, that stands its picture upright. */
export const getPageTurns = operation({
  input: documentInput,
  needs: "view",
  async run(ids) {
    const { hash } = await findDocument(ids, { hash: true });
    return compute().pageTurns({ file: await localFile(hash), settings: readSettingsSchema.parse({}) });
  },
});
