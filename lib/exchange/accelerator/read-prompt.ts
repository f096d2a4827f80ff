import { PLACEHOLDER, type Placeholder } from "@/lib/config/model-settings";
import { CACHE_POINT, THEIR_PLACEHOLDERS } from "./vocabulary";

const SHOWS = new Map([
  ["DOCUMENT_TEXT", "text"],
  ["OCR_TEXT_CONFIDENCE", "text"],
  ["DOCUMENT_IMAGE", "image"],
]);

/** A prompt in our placeholders. The accelerator has one for the text and one for the images, where we have `input`. */
export function readPrompt(
  theirs: string,
  placeholders: { required: Placeholder[]; optional: Placeholder[] },
  leaveOut: (what: string) => void,
) {
  const ours = new Map(Object.entries(THEIR_PLACEHOLDERS).map(([name, their]) => [their, name as Placeholder]));
  const shown = new Set<string>();
  let prompt = theirs.replaceAll(CACHE_POINT, "").replace(PLACEHOLDER, (whole, name: string) => {
    const shows = SHOWS.get(name);
    if (name === "OCR_TEXT_CONFIDENCE") leaveOut(`${whole} is given as the text alone, without its OCR confidences`);
    if (shows) {
      const isFirst = shown.size === 0;
      shown.add(shows);
      return isFirst ? "{DOCUMENT}" : "";
    }
    const own = ours.get(name);
    if (own && [...placeholders.required, ...placeholders.optional].includes(own)) return `{${own}}`;
    leaveOut(`The placeholder ${whole} has no counterpart, and was taken out`);
    return "";
  });
  for (const name of [...placeholders.required, "DOCUMENT"]) {
    if (prompt.includes(`{${name}}`)) continue;
    leaveOut(`{${name}} was added, since DocTune needs it in the prompt`);
    prompt += `\n{${name}}`;
  }
  return {
    prompt,
    input: shown.size === 2 ? "both" : ([...shown][0] ?? "text"),
    promptCache: theirs.includes(CACHE_POINT),
  };
}
