import { defineConfig } from "vitest/config";

export default defineConfig({
  resolve: { alias: { "@": import.meta.dirname } },
  test: { include: ["{lib,cli,worker,components,bench,test}/**/*.test.ts"], testTimeout: 120_000 },
});
