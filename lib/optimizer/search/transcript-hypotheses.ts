import { fieldPatch } from "@/lib/config/patch";
import { pageText } from "@/lib/documents/page-text";
import { foldText, similarity } from "@/lib/values/text";
import type { FieldDiagnosis, Hypothesis } from "./diagnosis";

/** Shorter than this, a label is a value, however little else the page holds. */
const SHORTEST = 200;

/** A field whose label is most of the document's text asks for a transcription. */
export async function transcriptHypotheses({ target, errors, pagesOf }: FieldDiagnosis): Promise<Hypothesis[]> {
  const long = errors.filter(({ expected }) => typeof expected === "string" && expected.length >= SHORTEST);
  if (target.field.kind !== "text" || long.length < errors.length / 2) return [];
  const [{ document, expected }] = long;
  const text = (await pagesOf(document)).map((page) => pageText(page)).join();
  if (similarity(foldText(text), foldText(String(expected))) < 0.5) return [];
  return [
    {
      key: `${target.path} as a transcript`,
      title: `Transcribe the document as ${target.path}`,
      reason: `The labels of ${target.path} are close to the whole text of their documents.`,
      patch: fieldPatch(target.path, { method: "transcript" }),
      promise: errors.length,
      evidence: 0,
    },
  ];
}
