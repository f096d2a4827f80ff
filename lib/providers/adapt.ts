import { uniq } from "es-toolkit";
import { messageOf } from "@/lib/errors";
import type { Endpoint } from "./endpoint";
import { type Extra, textContent } from "./model";
import { withoutReasoning } from "./replay";
import type { Call, ServerReply, Transport } from "./transports/transport";

/** A way to send a call that a model has refused. */
type Remedy = {
  extra: Extra;
  /** What servers say when this is the cause. OpenRouter says only "requested parameters". */
  sign: RegExp;
  /** Undefined when the call does not have what would be left out. */
  apply(call: Call, refusal: string, staleTurns: number): Call | undefined;
};

const leaveOut = (extra: "temperature" | "topP" | "effort", sign: RegExp): Remedy => ({
  extra,
  sign,
  apply: (call) => (call[extra] === undefined ? undefined : { ...call, [extra]: undefined }),
});

/** The answer is checked either way, so a schema that cannot be enforced is given in words. */
function withSchemaInWords({ output, ...call }: Call): Call | undefined {
  if (!output) return undefined;
  const words = textContent(`Answer with one JSON object of this schema: ${JSON.stringify(output)}`);
  const last = call.messages.at(-1);
  if (last?.role !== "user") return call;
  return { ...call, messages: [...call.messages.slice(0, -1), { ...last, content: [...last.content, words] }] };
}

function dropReasoning(call: Call, count: number): Call | undefined {
  const hasSome = call.messages.slice(0, count).some((message) => message.role === "assistant" && message.original);
  return hasSome ? { ...call, messages: withoutReasoning(call.messages, count) } : undefined;
}

/** The refusal names the limit that was asked for, and the model's own, which is lower. */
function withLowerLimit(call: Call, refusal: string): Call | undefined {
  const limit = (refusal.match(/\b\d{4,6}\b/g) ?? []).map(Number).find((number) => number < call.maxTokens);
  return limit ? { ...call, maxTokens: limit } : undefined;
}

const BAD_SIGNATURE = /signature.{1,8}thinking|invalid_encrypted_content|encrypted content.*could not be/i;

const SCHEMA: Remedy = {
  extra: "schema",
  sign: /schema|grammar|response_format|output_?config|text\.format|structured output|requested parameters/i,
  apply: withSchemaInWords,
};

const REMEDIES: Remedy[] = [
  { extra: "reasoning", sign: BAD_SIGNATURE, apply: (call, _, staleTurns) => dropReasoning(call, staleTurns) },
  { extra: "reasoning", sign: BAD_SIGNATURE, apply: (call) => dropReasoning(call, call.messages.length) },
  {
    extra: "caching",
    sign: /prompt_cache|cache_control|cachePoint|prompt caching/i,
    apply: (call) => (call.caching ? { ...call, caching: false } : undefined),
  },
  leaveOut("topP", /top_?p\b|requested parameters/i),
  leaveOut("temperature", /temperature|requested parameters/i),
  leaveOut("effort", /effort|not support thinking|requested parameters/i),
  {
    extra: "outputLimit",
    sign: /maximum allowed number of output|supports at most|exceeds the model limit/i,
    apply: withLowerLimit,
  },
  SCHEMA,
  // Bedrock names only the field that holds both the schema and the effort.
  leaveOut("effort", /output_?config/i),
];

/** Bedrock refuses caching with a 403, and OpenRouter a setting with a 404. */
const REFUSING_STATUSES = [400, 403, 404, 422];

/** Claude takes so many nullable fields in a schema. Many a config has more, so this one is not left to a refusal. */
const MOST_UNIONS = 16;
const unionsIn = ({ output }: Call) => JSON.stringify(output)?.match(/"anyOf":|"type":\[/g)?.length ?? 0;

/**
 * Sends the calls of one model. Where it refuses something that a call can do without, the call goes again without it,
 * and so do later ones. A refused request is not billed.
 */
export function adapting(protocol: Endpoint["transport"]) {
  /** With the refusal that called for each. */
  const learned = new Map<Remedy, string>();
  const refusedSchemas = new Set<string>();

  return async (transport: Transport, given: Call, staleTurns: number): Promise<ServerReply & { without: Extra[] }> => {
    const schema = JSON.stringify(given.output);
    const without: Extra[] = [];
    let call = given;
    function applied(remedy: Remedy, refusal = ""): boolean {
      const next = remedy.apply(call, refusal, staleTurns);
      if (next) without.push(remedy.extra);
      call = next ?? call;
      return next !== undefined;
    }

    for (const [remedy, refusal] of learned) applied(remedy, refusal);
    const isClaude = protocol === "anthropic" || given.model.includes("claude");
    if (refusedSchemas.has(schema) || (isClaude && unionsIn(given) > MOST_UNIONS)) applied(SCHEMA);
    for (;;) {
      try {
        return { ...(await transport.send(call)), without: uniq(without) };
      } catch (error) {
        const { status = 0, error: body } = error as { status?: number; error?: unknown };
        if (!REFUSING_STATUSES.includes(status)) throw error;
        // A router gives its provider's own words only in the body.
        const refusal = `${messageOf(error)} ${JSON.stringify(body)}`;
        const remedy = REMEDIES.find((each) => each.sign.test(refusal) && applied(each, messageOf(error)));
        if (!remedy) throw error;
        if (remedy === SCHEMA) refusedSchemas.add(schema);
        else learned.set(remedy, messageOf(error));
      }
    }
  };
}
