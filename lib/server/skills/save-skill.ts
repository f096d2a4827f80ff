import { z } from "zod";
import { DocTuneError } from "@/lib/errors";
import { editsOf, MOST_SKILL_CHARACTERS, parseSkill } from "@/lib/optimizer/skills/skill";
import { operation } from "@/lib/server/operation";
import { changeSkills } from "@/lib/server/store/skills";

/** Adds a skill, or with `replaces` edits one. Saving a draft approves it. */
export const saveSkill = operation({
  input: z.object({
    projectId: z.string(),
    text: z.string().max(MOST_SKILL_CHARACTERS, `A skill holds up to ${MOST_SKILL_CHARACTERS} characters.`),
    replaces: z.string().optional(),
    /** The text that the edit began from. */
    before: z.string().optional(),
  }),
  needs: "tune",
  async run({ projectId, text: source, replaces, before }) {
    const skill = parseSkill(source);
    editsOf(skill);
    const { name, text } = skill;
    await changeSkills({ projectId, name: replaces, before }, async (skills, transaction) => {
      if (name !== replaces && skills.some((other) => other.name === name)) {
        throw new DocTuneError(
          "conflict",
          `There is already a skill called ${name}. Edit that one, or choose another name.`,
        );
      }
      await transaction.skill.deleteMany({ where: { projectId, name: { in: [name, replaces ?? name] } } });
      await transaction.skill.create({ data: { projectId, name, text, approved: true } });
    });
    return { name };
  },
});
