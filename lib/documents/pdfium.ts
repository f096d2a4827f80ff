import { readFile } from "node:fs/promises";
import type { WrappedPdfiumModule } from "@embedpdf/pdfium";
import { once } from "es-toolkit";
import type { Size } from "./geometry";
import { MAX_PDF_MEMORY } from "./limits";
import { packageFile } from "./package-file";

type Calls = { [Name in keyof WrappedPdfiumModule & string as `_${Name}`]: (...numbers: number[]) => number };

/** PDFium's C functions, called without the wrappers that convert arguments, and its memory. */
export type Pdfium = Calls & {
  HEAPU8: Uint8Array;
  HEAP32: Int32Array;
  HEAPF32: Float32Array;
  wasmExports: { malloc(bytes: number): number; free(pointer: number): void; memory: WebAssembly.Memory };
  UTF16ToString(pointer: number): string;
  /** 64 bytes for the results of calls. */
  scratch: number;
};

/** A page that PDFium has loaded, with its size in points as it is drawn. */
export type PdfPage = Size & { pdfium: Pdfium; handle: number };

/** What a call writes to a buffer. It is made twice: first with none, for the number of bytes that it needs. */
export function bytesFrom(pdfium: Pdfium, call: (buffer: number, length: number) => number): Buffer {
  const length = call(0, 0);
  const buffer = pdfium.wasmExports.malloc(length);
  if (!buffer) return Buffer.alloc(0);
  call(buffer, length);
  const bytes = Buffer.from(pdfium.HEAPU8.subarray(buffer, buffer + length));
  pdfium.wasmExports.free(buffer);
  return bytes;
}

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
