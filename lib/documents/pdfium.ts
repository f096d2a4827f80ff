import { readFile } from "node:fs/promises";
import type { WrappedPdfiumModule } from "@embedpdf/pdfium";
import { once } from "es-toolkit";
import { packageFile } from "./package-file";

type Calls = { [Name in keyof WrappedPdfiumModule & string as `_${Name}`]: (...numbers: number[]) => number };

/** PDFium's C functions, called without the wrappers that convert arguments, and its memory. */
export type Pdfium = Calls & {
  HEAPU8: Uint8Array;
  HEAP32: Int32Array;
  HEAPF32: Float32Array;
  wasmExports: { malloc(bytes: number): number; free(pointer: number): void };
  /** 64 bytes for the results of calls. */
  scratch: number;
};

export const loadPdfium = once(async (): Promise<Pdfium> => {
  const { init } = await import("@embedpdf/pdfium");
  const wrapped = await init({ wasmBinary: await readFile(packageFile("@embedpdf/pdfium/pdfium.wasm")) });
  wrapped.PDFiumExt_Init();
  const pdfium = wrapped.pdfium as unknown as Pdfium;
  pdfium.scratch = pdfium.wasmExports.malloc(64);
  return pdfium;
});
