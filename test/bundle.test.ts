import { readFileSync } from "node:fs";
import { expect, it } from "vitest";

it.each([
  "zod/LICENSE",
  "yaml/LICENSE",
  "es-toolkit/NOTICE",
  "lru-cache/LICENSE.md",
  "yocto-queue/license",
  "recharts/LICENSE",
  "tailwindcss/LICENSE",
])("ships %s with the code that it bundles", (file) =>
  expect(readFileSync("dist/LICENSES.txt", "utf8")).toContain(readFileSync(`node_modules/${file}`, "utf8").trim()),
);
