import { filled, type Graph, integer, integers, type Node, RUNTIME_DOMAIN } from "./onnx-format";

/** With fewer channels in or out, converting the numbers takes longer than the faster product saves. */
const FEWEST_CHANNELS = 128;
/** Processors without VNNI add two products in 16 bits, which larger weights would overflow. */
const LARGEST_WEIGHT = 64;
/** ONNX's number for the type. */
const INT8 = 3;

/** A convolution of single pixels as a product of 8-bit matrices. */
function quantized({ inputs: [input, weights, biases], outputs: [output] }: Node, channels: number): Node[] {
  const own = (name: string) => `${output}.${name}`;
  const step = (op: string, inputs: string[], name: string, ...attributes: NonNullable<Node["attributes"]>): Node => ({
    op,
    inputs,
    outputs: [own(name)],
    attributes,
  });

  // These steps take constants alone, so ONNX Runtime works them out once, as it loads. Each column has its own unit.
  const rounding = [
    filled(own("limit"), [], LARGEST_WEIGHT),
    filled(own("tiny"), [], 1e-12),
    filled(own("half"), [], 0.5),
    step("Flatten", [weights], "rows"),
    step("Transpose", [own("rows")], "exact"),
    step("Abs", [own("exact")], "sizes"),
    step("ReduceMax", [own("sizes")], "largest", integers("axes", [0]), integer("keepdims", 0)),
    step("Max", [own("largest"), own("tiny")], "range"),
    step("Div", [own("range"), own("limit")], "units"),
    step("Div", [own("exact"), own("units")], "scaled"),
    step("Add", [own("scaled"), own("half")], "raised"),
    step("Floor", [own("raised")], "whole"),
    step("Cast", [own("whole")], "bytes", integer("to", INT8)),
    step("Mul", [own("whole"), own("units")], "rounded"),
    step("Sub", [own("exact"), own("rounded")], "lost"),
  ];
  // Bias correction: what the rounding loses of each channel's mean is added back, which halves the error.
  const correction = [
    step("GlobalAveragePool", [input], "means"),
    step("Flatten", [own("means")], "meansRow"),
    step("MatMul", [own("meansRow"), own("lost")], "correctionRow"),
    step("Squeeze", [own("correctionRow")], "correction", integers("axes", [0])),
  ];
  const noZeroPoint = "";
  const factors = [own("pixels"), own("bytes"), own("units"), noZeroPoint, own("correction")];
  return [
    ...rounding,
    ...correction,
    step("Transpose", [input], "pixels", integers("perm", [0, 2, 3, 1])),
    { ...step("DynamicQuantizeMatMul", factors, "product"), domain: RUNTIME_DOMAIN },
    step("Transpose", [own("product")], "planes", integers("perm", [0, 3, 1, 2])),
    // The biases are added by a convolution, into which ONNX Runtime merges the activation that follows.
    filled(own("ones"), [channels, 1, 1, 1], 1),
    {
      op: "Conv",
      inputs: [own("planes"), own("ones"), biases],
      outputs: [output],
      attributes: [integer("group", channels)],
    },
  ];
}

/**
 * Wide convolutions of single pixels take two thirds of the recognizer's time. This has them multiply 8-bit numbers.
 * Their inputs are scaled afresh for every line (dynamic quantization), so no calibration data is needed.
 */
export function quantizeNetwork(graph: Graph): void {
  const makers = new Map(graph.steps.map((step) => [step.outputs[0], step]));
  /** Weights are a constant, or a constant that has been scaled. */
  function dimsOf(name: string): number[] {
    const { op, inputs, attributes } = makers.get(name) as Node;
    return op === "Constant" ? (attributes?.[0].tensor?.dims ?? []) : dimsOf(inputs[0]);
  }
  graph.steps = graph.steps.flatMap((step) => {
    if (step.op !== "Conv" || step.inputs.length < 3) return [step];
    const [channelsOut, channelsIn, height, width] = dimsOf(step.inputs[1]);
    const isWide = Math.min(channelsIn, channelsOut) >= FEWEST_CHANNELS;
    return isWide && height * width === 1 ? quantized(step, channelsOut) : [step];
  });
}
