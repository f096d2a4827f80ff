import { type ReadSettings, TEXTRACT } from "@/lib/config/read-settings";
import { formatCount, formatMoney } from "@/lib/format";
import type { Setting } from "@/lib/optimizer/tuning";
import type { Diagnosis, Hypothesis } from "./diagnosis";

/** Textract is paid for on every scan to come, so its gain must be plain. */
const EVIDENCE = 2;

/** Where the brief allows it, Textract is tried in place of local OCR if that has read documents with errors. */
export async function toTextract(
  diagnosis: Diagnosis,
  { brief, environment }: Setting,
): Promise<Omit<Hypothesis, "promise">[]> {
  const { config, errors, pagesOf } = diagnosis;
  const reader = environment.models?.reader;
  if (!reader || !brief.models.includes(TEXTRACT) || [TEXTRACT, "none"].includes(config.read.ocr)) return [];
  const failing = await Promise.all(
    [...new Set(errors.map(({ document }) => document))].map((document) => pagesOf(document)),
  );
  const scans = failing.filter((pages) => pages.some(({ readBy }) => readBy !== "text-layer")).length;
  if (scans === 0) return [];
  return [
    {
      key: "read with Textract",
      title: "Read scans with Textract",
      reason: `There are errors in ${formatCount(scans, "document")} that local OCR read. Textract may read better, at ${formatMoney(reader.pricePerPage)} a page.`,
      patch: { read: { ocr: TEXTRACT } },
      evidence: EVIDENCE,
    },
  ];
}

const SAVINGS: { title: string; read: Partial<ReadSettings> }[] = [
  { title: "Read with local OCR, not Textract", read: { ocr: "paddle" } },
  { title: "Send Textract only the pages that need OCR", read: { reread: "poor" } },
];

/** These mend no error, and are kept if they are as accurate. They go first, since a run stops at its target. */
export const fromTextract = ({ config }: Diagnosis): Hypothesis[] =>
  config.read.ocr === TEXTRACT
    ? SAVINGS.map((saving) => ({
        key: `read ${JSON.stringify(saving.read)}`,
        title: saving.title,
        reason: "Textract is paid for by the page, and what is free may read as well.",
        patch: { read: saving.read },
        promise: Infinity,
      }))
    : [];
