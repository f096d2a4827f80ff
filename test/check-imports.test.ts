import { spawnSync } from "node:child_process";
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import path from "node:path";
import { expect, onTestFinished, test } from "vitest";

function check(files: Record<string, string>) {
  const cwd = mkdtempSync(path.join(tmpdir(), "doctune-imports-"));
  onTestFinished(() => rmSync(cwd, { recursive: true }));
  for (const [name, source] of Object.entries(files)) {
    mkdirSync(path.dirname(path.join(cwd, name)), { recursive: true });
    writeFileSync(path.join(cwd, name), source);
  }
  return spawnSync(process.execPath, [path.resolve("scripts/check-imports.js")], { cwd, encoding: "utf8" });
}

test.each([
  [
    "a cycle of types between files",
    { "lib/a.ts": 'import type { B } from "./b";', "lib/b.ts": 'export type { A } from "./a";' },
    "lib/b.ts imports lib/a.ts",
  ],
  [
    "a cycle between folders whose files form none",
    {
      "lib/server/runs/a.ts": 'import "@/lib/server/labels/b";',
      "lib/server/labels/b.ts": "",
      "lib/server/labels/c.ts": 'await import("@/lib/server/runs/d");',
      "lib/server/runs/d.ts": "",
    },
    "form a cycle",
  ],
  [
    "a store that calls a feature",
    { "lib/server/store/a.ts": 'import "@/lib/server/runs/b";', "lib/server/runs/b.ts": "" },
    "point down the layers",
  ],
  [
    "server code in the browser",
    { "app/a.tsx": '"use client";\nimport { b, type B } from "@/lib/server/b";', "lib/server/b.ts": "" },
    "only types",
  ],
  ["the database outside the server", { "cli/a.ts": 'import pg from "pg";' }, "Only lib/server"],
])("the linter fails %s", (_, files, message) => {
  expect(check(files)).toMatchObject({ status: 1, stderr: expect.stringContaining(message) });
});

test("a component may take types from the server", () => {
  const files = { "components/a.tsx": 'import type { B } from "@/lib/server/b";', "lib/server/b.ts": "" };
  expect(check(files)).toMatchObject({ status: 0, stderr: "" });
});
