import { once } from "es-toolkit";
import type { Size } from "@/lib/documents/geometry";
import { classesBesideHan, loadAlphabet } from "./alphabet";
import type { GraphName } from "./graphs";
import { type Grid, loadNetwork } from "./onnx";

/** A strip laid level at the height that the recognizer expects, from -1 (darkest) to 1 (lightest). */
export type Cutting = Size & { shades: Float32Array };

/** Takes the shades of a picture, from -1 to 1. */
export type Network = (shades: Float32Array, size: Size) => Promise<Grid[]>;

/** For each step along a cutting: a row of `chances`, one for each class, and a column of the `features` behind them. */
type Recognized = { chances: Grid; features: Grid };

export type Recognizer = {
  /** What its classes stand for: first nothing, last a space. */
  alphabet: string[];
  recognize: (cutting: Cutting) => Promise<Recognized>;
};

export type PaddleModels = {
  detector: Network;
  recognizer: Recognizer;
  /** Faster, and as accurate on plain Latin letters. Its chances add up to less than 1 where it sees Chinese. */
  quantizedRecognizer: Recognizer;
};

async function loadPictureNetwork(name: GraphName): Promise<Network> {
  const run = await loadNetwork(name);
  return (data, size) => run({ data, dims: [1, 1, size.height, size.width] });
}

/** It loads its network when it is first called. */
function recognizerOf(name: GraphName, alphabet: string[]): Recognizer {
  const load = once(() => loadPictureNetwork(name));
  async function recognize(cutting: Cutting): Promise<Recognized> {
    const [chances, features] = await (await load())(cutting.shades, cutting);
    return { chances: { data: chances.data, dims: chances.dims.slice(1) }, features };
  }
  return { alphabet, recognize };
}

export const loadPaddleModels = once(async (): Promise<PaddleModels> => {
  const alphabet = await loadAlphabet();
  const withoutHan = classesBesideHan(alphabet).map((id) => alphabet[id]);
  return {
    detector: await loadPictureNetwork("detector"),
    recognizer: recognizerOf("recognizer", alphabet),
    quantizedRecognizer: recognizerOf("quantizedRecognizer", withoutHan),
  };
});
