import { hashValue } from "@/lib/hash";
import { contentShown, type Text } from "@/lib/providers/model";
import type { Call } from "./transport";

/** From GPT-5.6 on, OpenAI caches only at breakpoints, and charges for writes. Undefined when the name does not tell. */
export function cachesAtBreakpoints(model: string): boolean | undefined {
  if (/^o\d|gpt-oss/.test(model)) return false;
  const [, major, minor = "0"] = /gpt-(\d)(?:\.(\d+))?/.exec(model) ?? [];
  return major ? Number(major) > 5 || (major === "5" && Number(minor) >= 6) : undefined;
}

export const breakpointAfter = ({ cache }: Text) => cache && { prompt_cache_breakpoint: { mode: "explicit" as const } };

/**
 * OpenAI's own breakpoint is at the end of the prompt. That suits a conversation with tools, which is sent again at
 * every turn. Any other call would pay to write a document that nothing reads, so only its marked start is cached.
 */
export function cacheSettings({ system, tools, messages }: Call) {
  const start = contentShown(messages).find((part) => part.type === "text" && part.cache);
  return {
    prompt_cache_options: { mode: tools?.length ? ("implicit" as const) : ("explicit" as const) },
    // Calls with the same key reach the same cache.
    prompt_cache_key: hashValue([system, start]).slice(0, 32),
  };
}
