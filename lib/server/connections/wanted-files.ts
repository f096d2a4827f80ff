import { DocTuneError } from "@/lib/errors";
import { isClutter, isJson } from "@/lib/exchange/file-names";
import { MOST_FILES } from "@/lib/exchange/import-limits";
import { formatCount } from "@/lib/format";

const STILL_BEING_WRITTEN = /\.(part|partial|filepart|tmp|crdownload)$/i;

/** JSON is passed over, so results can be written beside the documents that they came from. */
export const isWanted = (name: string): boolean =>
  !name.endsWith("/") && !isClutter(name) && !isJson(name) && !STILL_BEING_WRITTEN.test(name);

/** A folder or a prefix is listed whole at every look. */
export function checkListed(files: number): void {
  if (files <= MOST_FILES) return;
  throw new DocTuneError("too-large", `It holds more than ${formatCount(MOST_FILES, "file")}. Move older ones away.`);
}
