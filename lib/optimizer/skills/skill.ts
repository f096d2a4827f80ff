import { readdir, readFile } from "node:fs/promises";
import { join } from "node:path";
import { z } from "zod";
import { parseYaml } from "@/lib/config/parse-yaml";
import type { ConfigPatch } from "@/lib/config/patch";
import { DocTuneError } from "@/lib/errors";

/** A guide from a symptom to its cure. `text` is the whole Markdown file, header included. */
export type Skill = { name: string; description: string; text: string };

export const MOST_SKILL_CHARACTERS = 20_000;

const headerSchema = z.object({
  name: z
    .string()
    .max(80)
    .regex(/^[a-z0-9]+(-[a-z0-9]+)*$/),
  description: z.string().trim().min(1).max(500),
});

const SECTIONS = ["Trigger", "Diagnosis", "Resolution"];

export function parseSkill(source: string): Skill {
  const text = source.trimStart().replace(/\r\n?/g, "\n");
  const header = headerSchema.safeParse(parseYaml(text.match(/^--- *\n(.*?)\n--- *\n/s)?.[1] ?? ""));
  if (!header.success) {
    throw new DocTuneError(
      "invalid",
      "A skill starts with a header between two lines of ---, which gives its name (in lower-case-with-hyphens) and a description of up to 500 characters.",
    );
  }
  const missing = SECTIONS.filter((name) => !new RegExp(`^#+ +${name}`, "im").test(text));
  if (missing.length > 0)
    throw new DocTuneError(
      "invalid",
      `The skill lacks these headings: ${missing.map((name) => `## ${name}`).join(", ")}.`,
    );
  return { ...header.data, text };
}

/** The example edits: every YAML block of a skill is a patch. */
export const editsOf = ({ text }: Skill): ConfigPatch[] =>
  [...text.matchAll(/^ *```ya?ml *\n(.*?)^ *```/gms)].map(([, block]) => {
    const edit = z.record(z.string(), z.unknown()).safeParse(parseYaml(block));
    if (!edit.success)
      throw new DocTuneError("invalid", "Each YAML block of a skill is an edit: settings, nested as in a config.");
    return edit.data;
  });

export async function readSkills(folder: string): Promise<Skill[]> {
  const names = (await readdir(folder)).filter((name) => name.endsWith(".md")).sort();
  return Promise.all(names.map(async (name) => parseSkill(await readFile(join(folder, name), "utf8"))));
}
