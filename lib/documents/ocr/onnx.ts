import type { InferenceSession } from "doctune-onnxruntime";
import { memoize, once } from "es-toolkit";
import { DocTuneError } from "@/lib/errors";
import { type GraphName, loadGraph } from "./graphs";
import { nativeCall, turnOffTelemetry } from "./native-calls";

const loadRuntime = once(() => {
  turnOffTelemetry();
  return import("doctune-onnxruntime").catch((cause) => {
    const onIntelMac = "On an Intel Mac, run DocTune from a clone, which installs a version that does. Or read";
    const isIntelMac = process.platform === "darwin" && process.arch === "x64";
    const advice = `${isIntelMac ? onIntelMac : "Read"} with tesseract instead: --ocr tesseract, or read.ocr in a config.`;
    throw new DocTuneError(
      "unavailable",
      `PaddleOCR needs ONNX Runtime, which does not load on this machine. ${advice}`,
      {
        cause,
      },
    );
  });
});

/** Numbers row by row, in any number of dimensions. */
export type Grid = { data: Float32Array; dims: readonly number[] };

const OPTIONS: InferenceSession.SessionOptions = {
  intraOpNumThreads: 1,
  interOpNumThreads: 1,
  logSeverityLevel: 3,
  // No two lines are of one length, so a plan of memory would be made for each and never used again.
  enableMemPattern: false,
};

/** An ONNX model as a function of its inputs, which gives its outputs in order. */
export async function loadNetwork(name: GraphName): Promise<(...inputs: Grid[]) => Promise<Grid[]>> {
  const { InferenceSession, Tensor } = await nativeCall(loadRuntime);
  const { model, externalData } = await loadGraph(name);
  const session = await nativeCall(() => InferenceSession.create(model, { ...OPTIONS, externalData }));
  return async (...inputs) => {
    const named = inputs.map(({ data, dims }, index) => [session.inputNames[index], new Tensor("float32", data, dims)]);
    const outputs = await nativeCall(() => session.run(Object.fromEntries(named)));
    return session.outputNames.map((name) => ({ data: outputs[name].data as Float32Array, dims: outputs[name].dims }));
  };
}

const PRODUCTS = {
  neither: "product",
  left: "productWithLeftTransposed",
  right: "productWithRightTransposed",
} as const;
type Transposed = keyof typeof PRODUCTS;

const multiplier = memoize((transposed: Transposed) => loadNetwork(PRODUCTS[transposed]));

/** The product of two matrices, some fifty times as fast as a loop. */
export async function multiply(left: Grid, right: Grid, transposed: Transposed = "neither"): Promise<Grid> {
  const [product] = await (await multiplier(transposed))(left, right);
  return product;
}
