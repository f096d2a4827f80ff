import { groupBy } from "es-toolkit";
import { expect, it } from "vitest";
import { allSettings } from "./settings-reference";

const INTRODUCTION = `# Config reference

Generated from the config's schema. Every setting is optional, and a stored config has its defaults written out, so that it means the same
after a default changes. Besides these, a config has its format \`version\`, its \`schema\`, and under \`learned\` the hash of each learned file
with what it holds in words, and the [calibration](optimizing.md#calibration). A config of a newer format is refused.

\`<name>\` is a field's path, such as \`total\` or \`buyer.name\`. A dot within a name is written \`\\.\`.
`;

const item = (line: string) => line.replace(/^(\S+): as (\S+)$/, "$1: as `$2`").replace(/^(\S+):/, "- `$1`:");

it("is what the manual lists", async () => {
  const sections = Object.entries(groupBy(allSettings(), (line) => line.split(/[.:]/)[0]));
  const page = [INTRODUCTION, ...sections.map(([name, lines]) => `## ${name}\n\n${lines.map(item).join("\n")}\n`)];
  await expect(page.join("\n")).toMatchFileSnapshot("../../docs/config.md");
});
