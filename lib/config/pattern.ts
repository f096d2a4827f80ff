import { LRUCache } from "lru-cache";
import { RE2JS } from "re2js";
import { z } from "zod";
import { messageOf } from "@/lib/errors";

const compiled = new LRUCache<string, RE2JS>({
  max: 200,
  memoMethod: (source) => RE2JS.compile(source, RE2JS.MULTILINE),
});

/** A regular expression from a config. It runs in linear time, and ^ and $ match at each line. */
export const compilePattern = (source: string): RE2JS => compiled.memo(source);

export const patternSchema = z
  .string()
  .min(1)
  .max(500)
  .superRefine((source, context) => {
    try {
      compilePattern(source);
    } catch (error) {
      const advice = "Patterns are RE2: no look-around or back-references, and (?i) ignores case.";
      context.addIssue({ code: "custom", message: `${messageOf(error)}. ${advice}` });
    }
  });
