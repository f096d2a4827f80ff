import { draftSkill } from "./draft-skill";
import { listSkills } from "./list-skills";
import { removeSkill } from "./remove-skill";
import { saveSkill } from "./save-skill";

export const skillOperations = { listSkills, saveSkill, removeSkill, draftSkill };
