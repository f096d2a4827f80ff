import { readdir, readFile } from "node:fs/promises";
import { join } from "node:path";
import { z } from "zod";
import { DocTuneError } from "@/lib/errors";
import { shortened } from "@/lib/optimizer/shortened";
import { searchSkills } from "@/lib/optimizer/skills/search-skills";
import { benchTool } from "./workbench";

export const findSkills = benchTool({
  name: "find_skills",
  description: "Searches the skills: short guides from a symptom to its cause and the edits that mend it.",
  input: z.strictObject({
    symptom: z.string().max(1000).describe("What you see, such as: dates right but in the wrong format."),
  }),
  run({ symptom }, { skills }) {
    const found = searchSkills(skills, symptom).slice(0, 5);
    return found.map(({ name, description }) => `- ${name}: ${description}`).join("\n") || "No skill matches.";
  },
});

export const readSkill = benchTool({
  name: "read_skill",
  description: "One skill in full, with example edits.",
  input: z.strictObject({ name: z.string() }),
  run({ name }, { skills }) {
    const skill = skills.find((each) => each.name === name);
    if (skill) return skill.text;
    throw new DocTuneError(
      "not-found",
      `There is no such skill. They are: ${skills.map((each) => each.name).join(", ")}.`,
    );
  },
});

const SOURCE_FOLDERS = ["lib/config", "lib/pipeline", "lib/learning", "lib/documents", "lib/values", "lib/scoring"];

async function sourceFiles(root: string): Promise<string[]> {
  const listed = SOURCE_FOLDERS.map(async (folder) =>
    (await readdir(join(root, folder), { recursive: true })).map((name) => `${folder}/${name.replaceAll("\\", "/")}`),
  );
  return (await Promise.all(listed))
    .flat()
    .filter((path) => /(?<!\.test)\.ts$/.test(path))
    .sort();
}

export const readSource = benchTool({
  name: "read_source",
  description:
    "A file of the pipeline's source, or with no path the list of them. Only to settle what one setting does: browsing it wastes the run.",
  input: z.strictObject({ path: z.string().optional() }),
  async run({ path }, { sourceRoot }) {
    const files = await sourceFiles(sourceRoot);
    if (!path) return files.join("\n");
    if (!files.includes(path))
      throw new DocTuneError("not-found", "That is no file of the pipeline. Call this with no path for the list.");
    return shortened(await readFile(join(sourceRoot, path), "utf8"), 20_000);
  },
});
