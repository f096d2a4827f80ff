import { readFile } from "node:fs/promises";
import { join } from "node:path";
import { z } from "zod";
import { parseYaml } from "@/lib/config/parse-yaml";
import { textContent } from "@/lib/providers/model";
import { isFault } from "@/lib/providers/model-error";
import type { Consult } from "./consult";
import { SKILL_NAMES, type SkillName } from "./task";

const headerSchema = z.object({ description: z.string(), tools: z.array(z.string()) });

export type DocumentSkill = z.infer<typeof headerSchema> & { name: SkillName; guide: string };

export function readDocumentSkills(folder: string): Promise<DocumentSkill[]> {
  return Promise.all(
    SKILL_NAMES.map(async (name) => {
      const [, header, guide] = (await readFile(join(folder, `${name}.md`), "utf8")).split(/^---\r?$/m);
      return { name, ...headerSchema.parse(parseYaml(header)), guide: guide.trim() };
    }),
  );
}

/** A model that cannot say which gets the most general one. */
export async function chooseSkill(consult: Consult, skills: DocumentSkill[], request: string): Promise<SkillName> {
  const listed = skills.map(({ name, description }) => `- ${name}: ${description}`).join("\n");
  const question = textContent(`Which skill suits this request about a document?\n${listed}\n${request}`);
  try {
    return (await consult([question], z.object({ skill: z.enum(SKILL_NAMES) }))).skill;
  } catch (error) {
    if (isFault(error, "bad-answer")) return "inspection";
    throw error;
  }
}
