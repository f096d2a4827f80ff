const WIDTH = 32;
const ALIGNMENT = 32;
const TYPE = { uint32: 4, int32: 5, float32: 6, string: 8, array: 9 };
const TOKEN = { plain: 1, unknown: 2, control: 3, byte: 6 };

const bytesOf = (array: { buffer: ArrayBufferLike }) => Buffer.from(array.buffer);
const uint32 = (...numbers: number[]) => bytesOf(Uint32Array.from(numbers));
const uint64 = (...numbers: number[]) => bytesOf(BigUint64Array.from(numbers, BigInt));
const float32 = (numbers: number[]) => bytesOf(Float32Array.from(numbers));
const string = (text: string) => Buffer.concat([uint64(Buffer.byteLength(text)), Buffer.from(text)]);
const array = (type: number, length: number, items: Buffer[]) => [uint32(TYPE.array, type), uint64(length), ...items];
const filled = (length: number, value: number) => new Array<number>(length).fill(value);

/** From the most liked down. Closing whatever is open lets an answer under a JSON grammar come to its end. */
const LIKED = ["</s>", '"', "}", "]", ",", ":", "{", "[", "n", "1"];

/**
 * A llama model in the GGUF format whose one layer is all zeros, so that it ranks the tokens the same way at every
 * step. What it says means nothing, but a real server loads it, counts its tokens and holds it to a schema.
 */
export function tinyModel(): Buffer {
  const tokens = [
    { text: "<unk>", kind: TOKEN.unknown },
    { text: "<s>", kind: TOKEN.control },
    { text: "</s>", kind: TOKEN.control },
    { text: "▁", kind: TOKEN.plain },
    ...Array.from({ length: 256 }, (_, byte) => ({
      text: `<0x${byte.toString(16).toUpperCase().padStart(2, "0")}>`,
      kind: TOKEN.byte,
      letter: String.fromCharCode(byte),
    })),
  ];
  const likings = tokens.map((token) => {
    const text = "letter" in token ? token.letter : token.text;
    return LIKED.includes(text) ? LIKED.length + 1 - LIKED.indexOf(text) : Number(/^\w$/.test(text));
  });

  const sizes = {
    context_length: 8192,
    embedding_length: WIDTH,
    feed_forward_length: WIDTH,
    block_count: 1,
    "attention.head_count": 1,
  };
  const metadata: [string, Buffer[]][] = [
    ["general.architecture", [uint32(TYPE.string), string("llama")]],
    ...Object.entries(sizes).map(([name, size]): [string, Buffer[]] => [`llama.${name}`, [uint32(TYPE.uint32, size)]]),
    ["llama.attention.layer_norm_rms_epsilon", [uint32(TYPE.float32), float32([1e-5])]],
    ["tokenizer.ggml.model", [uint32(TYPE.string), string("llama")]],
    [
      "tokenizer.ggml.tokens",
      array(
        TYPE.string,
        tokens.length,
        tokens.map(({ text }) => string(text)),
      ),
    ],
    ["tokenizer.ggml.token_type", array(TYPE.int32, tokens.length, [uint32(...tokens.map(({ kind }) => kind))])],
  ];

  const layer = ["attn_q", "attn_k", "attn_v", "attn_output", "ffn_gate", "ffn_up", "ffn_down"];
  const tensors = [
    { name: "token_embd", shape: [WIDTH, tokens.length], data: filled(WIDTH * tokens.length, 1) },
    { name: "output", shape: [WIDTH, tokens.length], data: likings.flatMap((liking) => filled(WIDTH, liking)) },
    ...["output_norm", "blk.0.attn_norm", "blk.0.ffn_norm"].map((name) => ({
      name,
      shape: [WIDTH],
      data: filled(WIDTH, 1),
    })),
    ...layer.map((name) => ({ name: `blk.0.${name}`, shape: [WIDTH, WIDTH], data: filled(WIDTH * WIDTH, 0) })),
  ];
  const weights = tensors.map(({ data }) => float32(data));

  const header = Buffer.concat([
    Buffer.from("GGUF"),
    uint32(3),
    uint64(tensors.length, metadata.length),
    ...metadata.flatMap(([name, value]) => [string(name), ...value]),
    ...tensors.flatMap(({ name, shape }, index) => {
      const offset = Buffer.concat(weights.slice(0, index)).length;
      return [string(`${name}.weight`), uint32(shape.length), uint64(...shape), uint32(0), uint64(offset)];
    }),
  ]);
  return Buffer.concat([header, Buffer.alloc(-header.length & (ALIGNMENT - 1)), ...weights]);
}
