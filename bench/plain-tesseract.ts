import { createWorker, OEM, PSM } from "tesseract.js";
import { languageFolder } from "@/lib/documents/ocr/tesseract";

/** tesseract.js as it comes, for comparison. With `findsColumns` it analyses the layout, which by default it does not. */
export async function withPlainTesseract<T>(
  language: string,
  use: (read: (path: string) => Promise<string>) => Promise<T>,
  findsColumns = false,
): Promise<T> {
  const worker = await createWorker(language, OEM.LSTM_ONLY, {
    langPath: languageFolder(language),
    cacheMethod: "none",
  });
  await worker.setParameters({ debug_file: "/dev/null", ...(findsColumns && { tessedit_pageseg_mode: PSM.AUTO }) });
  return use(async (path) => (await worker.recognize(path)).data.text).finally(() => worker.terminate());
}
