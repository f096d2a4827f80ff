import { readFile } from "node:fs/promises";
import type { WrappedPdfiumModule } from "@embedpdf/pdfium";
import { mapKeys, once } from "es-toolkit";
import type { Size } from "./geometry";
import { MAX_PDF_MEMORY } from "./limits";
import { packageFile } from "./package-file";

type Calls = { [Name in keyof WrappedPdfiumModule & string as `_${Name}`]: (...numbers: number[]) => number };

type Heaps = { HEAPU8: Uint8Array; HEAP32: Int32Array; HEAPF32: Float32Array };
type Runtime = {
  wasmExports: { malloc(bytes: number): number; free(pointer: number): void; memory: WebAssembly.Memory };
  UTF16ToString(pointer: number): string;
};

/** PDFium's C functions, called without the wrappers that check and convert arguments, and its memory. */
export type Pdfium = Calls &
  Heaps &
  Runtime & {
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

const heapsOf = ({ buffer }: WebAssembly.Memory): Heaps => ({
  HEAPU8: new Uint8Array(buffer),
  HEAP32: new Int32Array(buffer),
  HEAPF32: new Float32Array(buffer),
});

function watchGrowth(pdfium: Pdfium): void {
  const { memory } = pdfium.wasmExports;
  const grow = memory.grow.bind(memory);
  memory.grow = (pages) => {
    // A small PDF can unpack to any size. Denied memory, PDFium gives up on it.
    if (memory.buffer.byteLength + pages * WASM_PAGE_BYTES > MAX_PDF_MEMORY) throw new RangeError("Past the limit");
    const before = grow(pages);
    Object.assign(pdfium, heapsOf(memory));
    return before;
  };
}

export const loadPdfium = once(async (): Promise<Pdfium> => {
  const { init } = await import("@embedpdf/pdfium");
  const wrapped = await init({
    wasmBinary: await readFile(packageFile("@embedpdf/pdfium/pdfium.wasm")),
    printErr() {},
  });
  wrapped.PDFiumExt_Init();
  const { wasmExports, UTF16ToString } = wrapped.pdfium as unknown as Runtime;
  // V8 looks up each member of so large an object by name every time, unless it is a prototype.
  const pdfium: Pdfium = Object.create(mapKeys(wasmExports, (_, name) => `_${name}`));
  Object.assign(pdfium, heapsOf(wasmExports.memory), { wasmExports, UTF16ToString, scratch: wasmExports.malloc(64) });
  watchGrowth(pdfium);
  return pdfium;
});
