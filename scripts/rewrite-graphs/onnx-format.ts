import protobuf from "protobufjs";

/** The part of ONNX's format that the bundled networks use. */
const FORMAT = protobuf
  .parse(`
  message Model { optional int64 irVersion = 1; optional Graph graph = 7; repeated Opset opsets = 8; }
  message Opset { optional string domain = 1; optional int64 version = 2; }
  message Graph {
    repeated Node steps = 1; optional string name = 2; repeated Tensor initializers = 5;
    repeated Port inputs = 11; repeated Port outputs = 12;
  }
  message Port { optional string name = 1; optional PortType type = 2; }
  message PortType { optional TensorType tensor = 1; }
  message TensorType { optional int32 type = 1; optional bytes shape = 2; }
  message Node {
    repeated string inputs = 1; repeated string outputs = 2; optional string op = 4; repeated Attribute attributes = 5;
    optional string domain = 7;
  }
  message Attribute {
    optional string name = 1; optional float number = 2; optional int64 integer = 3; optional bytes text = 4; optional Tensor tensor = 5;
    repeated float numbers = 7; repeated int64 integers = 8; optional int32 type = 20;
  }
  message Tensor {
    repeated int32 dims = 1; optional int32 type = 2; optional string name = 8; optional bytes data = 9;
    repeated Entry externalData = 13; optional int32 location = 14;
  }
  message Entry { optional string key = 1; optional string value = 2; }`)
  .root.lookupType("Model");

export const TYPES = { float: 1, integer: 2, tensor: 4, integers: 7 };
const EXTERNAL = 1;

type Tensor = { dims: number[]; type: number; data: Buffer };
type Attribute = {
  name: string;
  type: number;
  number?: number;
  integer?: number;
  integers?: number[];
  tensor?: Tensor;
};
export type Node = { op: string; inputs: string[]; outputs: string[]; attributes?: Attribute[]; domain?: string };

export const integer = (name: string, value: number): Attribute => ({ name, type: TYPES.integer, integer: value });
export const integers = (name: string, values: number[]): Attribute => ({
  name,
  type: TYPES.integers,
  integers: values,
});

function constant(name: string, tensor: Tensor): Node {
  return { op: "Constant", inputs: [], outputs: [name], attributes: [{ name: "value", type: TYPES.tensor, tensor }] };
}

/** A constant of these dimensions that holds one number throughout. */
export function filled(name: string, dims: number[], value: number): Node {
  const length = dims.reduce((product, side) => product * side, 1);
  return constant(name, { dims, type: TYPES.float, data: Buffer.from(new Float32Array(length).fill(value).buffer) });
}

/** ONNX's number for the type. */
const INT32 = 6;

export const indices = (name: string, values: number[]): Node =>
  constant(name, { dims: [values.length], type: INT32, data: Buffer.from(Int32Array.from(values).buffer) });

/** The operators that ONNX Runtime adds to ONNX's own. */
export const RUNTIME_DOMAIN = "com.microsoft";

export const port = (name: string) => ({ name, type: { tensor: { type: TYPES.float } } });

type Port = ReturnType<typeof port>;

export type Graph = { steps: Node[]; initializers: object[]; inputs: Port[]; outputs: Port[] };

export function editGraph(bytes: Buffer, ...edits: ((graph: Graph) => void)[]): Uint8Array {
  const model = FORMAT.decode(bytes) as unknown as { graph: Graph; opsets: object[] };
  for (const edit of edits) edit(model.graph);
  if (model.graph.steps.some(({ domain }) => domain === RUNTIME_DOMAIN))
    model.opsets.push({ domain: RUNTIME_DOMAIN, version: 1 });
  return FORMAT.encode(model).finish();
}

/** Smaller constants may be shapes, which ONNX Runtime needs before it loads external data. */
const LEAST_EXTERNAL_BYTES = 64;

/** An edit that leaves the weights where they lie in the original file, as ONNX's external data. */
export const pointInto = (name: string, file: Buffer) => (graph: Graph) => {
  graph.steps = graph.steps.filter(({ op, outputs, attributes }) => {
    const tensor = op === "Constant" ? attributes?.[0].tensor : undefined;
    const offset = tensor && tensor.data.length >= LEAST_EXTERNAL_BYTES ? file.indexOf(tensor.data) : -1;
    if (!tensor || offset < 0) return true;
    const externalData = Object.entries({ location: name, offset, length: tensor.data.length }).map(([key, value]) => ({
      key,
      value: String(value),
    }));
    graph.initializers.push({
      name: outputs[0],
      dims: tensor.dims,
      type: tensor.type,
      location: EXTERNAL,
      externalData,
    });
    return false;
  });
};

/** A model that multiplies its two inputs. */
export function matrixProduct(transA: boolean, transB: boolean): Uint8Array {
  const attributes = [integer("transA", Number(transA)), integer("transB", Number(transB))];
  const steps: Node[] = [{ op: "Gemm", inputs: ["left", "right"], outputs: ["product"], attributes }];
  const graph = { name: "product", steps, inputs: ["left", "right"].map(port), outputs: [port("product")] };
  return FORMAT.encode({ irVersion: 8, opsets: [{ version: 13 }], graph }).finish();
}
