import { readFile } from "node:fs/promises";
import type { WrappedPdfiumModule } from "@embedpdf/pdfium";
import { once } from "es-toolkit";
import { MAX_PDF_MEMORY } from "./limits";
import { packageFile } from "./package-file";

type Calls = { [Name in keyof WrappedPdfiumModule & string as `_${Name}`]: (...numbers: number[]) => number };

/** PDFium's C functions, called without the wrappers that convert arguments, and its memory. */
export type Pdfium = Calls & {
  HEAPU8: Uint8Array;
  HEAP32: Int32Array;
  HEAPF32: Float32Array;
  wasmExports: { malloc(bytes: number): number; free(pointer: number): void; memory: WebAssembly.Memory };
  /** 64 bytes for the results of calls. */
  scratch: number;
};

const WASM_PAGE_BYTES = 65_536;

/** A small PDF can unpack to any size. Denied memory, PDFium gives up on it. */
function capMemory(memory: WebAssembly.Memory): void {
  const grow = memory.grow.bind(memory);
  memory.grow = (pages) => {
    if (memory.buffer.byteLength + pages * WASM_PAGE_BYTES > MAX_PDF_MEMORY) throw new RangeError("Past the limit");
    return grow(pages);
  };
}

export const loadPdfium = once(async (): Promise<Pdfium> => {
  const { init } = await import("@embedpdf/pdfium");
  const wrapped = await init({
    wasmBinary: await readFile(packageFile("@embedpdf/pdfium/pdfium.wasm")),
    printErr() {},
  });
  wrapped.PDFiumExt_Init();
  const pdfium = wrapped.pdfium as unknown as Pdfium;
  capMemory(pdfium.wasmExports.memory);
  pdfium.scratch = pdfium.wasmExports.malloc(64);
  return pdfium;
});
