import { omit } from "es-toolkit";
import { defineConfig } from "vitest/config";
import usual from "../../vitest.config.ts";
import NO_MODELS from "../no-models.json" with { type: "json" };

/** The one suite that sees the shell's keys. */
export default defineConfig({
  ...usual,
  test: {
    include: ["test/live/*.test.ts"],
    env: omit(usual.test.env, Object.keys(NO_MODELS)),
    testTimeout: 900_000,
    hookTimeout: 120_000,
  },
});
