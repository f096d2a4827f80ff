import { defineConfig } from "vitest/config";
import NO_MODELS from "./test/no-models.json" with { type: "json" };

export default defineConfig({
  resolve: { alias: { "@": import.meta.dirname } },
  test: {
    include: ["{lib,library,cli,worker,components,bench,test}/**/*.test.ts"],
    // The live suite spends money. CI names llama.cpp's server, which few other machines have.
    exclude: ["test/live/**", ...(process.env.LLAMA_SERVER ? [] : ["test/llama/**"])],
    // By default one core is left free, which would halve the speed of a two-core machine.
    maxWorkers: "100%",
    testTimeout: 120_000,
    hookTimeout: 120_000,
    // Tests never touch servers that the shell happens to name.
    env: {
      DOCTUNE_ROOT: import.meta.dirname,
      DATABASE_URL: "",
      REDIS_URL: "",
      DOCTUNE_URL: "",
      DOCTUNE_S3_URL: "",
      ...NO_MODELS,
    },
  },
});
