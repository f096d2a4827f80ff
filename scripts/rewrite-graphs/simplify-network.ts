import { filled, type Graph, integer, integers, type Node, TYPES } from "./onnx-format";

/** x × clip(x + 3, 0, 6) / 6, in two steps for four. */
function hardSwish(input: string, output: string): Node[] {
  const attributes = [{ name: "alpha", type: TYPES.float, number: 1 / 6 }];
  return [
    { op: "HardSigmoid", inputs: [input], outputs: [`${output}.gate`], attributes },
    { op: "Mul", inputs: [input, `${output}.gate`], outputs: [output] },
  ];
}

/** x × scale + shift, as a step that ONNX Runtime merges into the convolution before it. */
function rescale(input: string, output: string, channels: number, scale: number, shift: number): Node[] {
  const constants = [scale, shift, 0, 1].map((value, index) => filled(`${output}.${index}`, [channels], value));
  const inputs = [input, ...constants.map((constant) => constant.outputs[0])];
  const attributes = [{ name: "epsilon", type: TYPES.float, number: 0 }];
  return [...constants, { op: "BatchNormalization", inputs, outputs: [output], attributes }];
}

/**
 * Has a convolution of single pixels scale and shift its input as it goes. These steps work out its new weights and
 * biases from constants alone, which ONNX Runtime does once, as it loads.
 */
function absorb(convolution: Node, input: string, scale: string, shift: string): Node[] {
  const [[, weights, biases], [name]] = [convolution.inputs, convolution.outputs];
  const step = (op: string, inputs: string[], output: string): Node => ({ op, inputs, outputs: [`${name}.${output}`] });
  const attributes = [integers("axes", [1, 2, 3]), integer("keepdims", 0)];
  convolution.inputs = [input, `${name}.weights`, `${name}.biases`];
  return [
    step("Mul", [weights, scale], "weights"),
    { ...step("ReduceSum", [weights], "sums"), attributes },
    step("Mul", [`${name}.sums`, shift], "shifts"),
    step("Add", [biases, `${name}.shifts`], "biases"),
  ];
}

/**
 * The bundled networks spell out each activation as eight steps of arithmetic, which take as long as all of their
 * convolutions. This writes the same sums in steps that ONNX Runtime can fuse.
 */
export function simplifyNetwork(graph: Graph): void {
  const steps = graph.steps.filter((step) => step.op !== "Constant");
  const simple = graph.steps.filter((step) => step.op === "Constant");
  const constants = new Map(simple.map((step) => [step.outputs[0], step.attributes?.[0].tensor]));
  const scalar = (name: string) => {
    const data = constants.get(name)?.data;
    return data?.length === 4 ? data.readFloatLE() : undefined;
  };
  let channels = 0;
  for (let index = 0; index < steps.length; index++) {
    const next = steps.slice(index, index + 4);
    const ops = next.map((step) => step.op).join(" ");
    const [{ op, inputs }] = next;
    const [scale, shift] = ops.startsWith("Mul Add") ? [scalar(inputs[0]), scalar(next[1].inputs[1])] : [];
    if (op === "Conv") channels = constants.get(inputs[1])?.dims[0] ?? 0;
    if (ops === "Add Clip Mul Div") {
      simple.push(...hardSwish(inputs[0], next[3].outputs[0]));
      index += 3;
    } else if (scale !== undefined && shift !== undefined) {
      const [output] = next[1].outputs;
      const [user, ...others] = steps.filter((step) => step.inputs.includes(output));
      const [, weights, biases] = user.inputs.map((name) => constants.get(name));
      if (user.op === "Conv" && others.length === 0 && biases && weights?.dims[2] === 1 && weights.dims[3] === 1) {
        simple.push(...absorb(user, inputs[1], inputs[0], next[1].inputs[1]));
        constants.set(user.inputs[1], weights);
      } else simple.push(...rescale(inputs[1], output, channels, scale, shift));
      index += 1;
    } else simple.push(steps[index]);
  }
  graph.steps = simple;
}
