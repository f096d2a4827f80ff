import { once } from "es-toolkit";
import type { Size } from "@/lib/documents/geometry";
import { type GraphName, paddleAsset } from "./graphs";
import { type Grid, loadNetwork } from "./onnx";

/** A strip laid level at the height that the recognizer expects, from -1 (darkest) to 1 (lightest). */
export type Cutting = Size & { shades: Float32Array };

/** Takes three planes (blue, green, red) of values from -1 to 1. */
export type Network = (planes: Float32Array, size: Size) => Promise<Grid[]>;

/** For each step along a cutting: a row of `chances`, one for each class, and a column of the `features` behind them. */
type Recognized = { chances: Grid; features: Grid };

type Recognizer = (cutting: Cutting) => Promise<Recognized>;

export type PaddleModels = {
  detector: Network;
  recognizer: Recognizer;
  /** Faster, and as accurate on plain Latin letters. */
  quantizedRecognizer: Recognizer;
  /** What the recognizer's classes stand for: first nothing, last a space. */
  alphabet: string[];
};

async function loadPictureNetwork(name: GraphName): Promise<Network> {
  const run = await loadNetwork(name);
  return (data, size) => run({ data, dims: [1, 3, size.height, size.width] });
}

function joined(parts: Float32Array[]): Float32Array {
  const whole = new Float32Array(parts.reduce((length, part) => length + part.length, 0));
  let at = 0;
  for (const part of parts) {
    whole.set(part, at);
    at += part.length;
  }
  return whole;
}

/** It loads its network when it is first called. */
function recognizerOf(name: GraphName): Recognizer {
  const load = once(() => loadPictureNetwork(name));
  return async (cutting) => {
    const [chances, ...layers] = await (await load())(
      joined([cutting.shades, cutting.shades, cutting.shades]),
      cutting,
    );
    const [, steps, classes] = chances.dims;
    const data = joined(layers.map((layer) => layer.data));
    return {
      chances: { data: chances.data, dims: [steps, classes] },
      features: { data, dims: [data.length / steps, steps] },
    };
  };
}

export const loadPaddleModels = once(async (): Promise<PaddleModels> => {
  const keys = String(await paddleAsset("ppocr_keys_v1.txt"));
  return {
    detector: await loadPictureNetwork("detector"),
    recognizer: recognizerOf("recognizer"),
    quantizedRecognizer: recognizerOf("quantizedRecognizer"),
    alphabet: ["", ...keys.replace(/\r?\n$/, "").split(/\r?\n/), " "],
  };
});
