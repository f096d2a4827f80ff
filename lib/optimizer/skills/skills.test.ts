import { expect, test } from "vitest";
import { startingConfig, withoutLearned } from "@/lib/config/config";
import { diffConfigs } from "@/lib/config/diff";
import { patchConfig } from "@/lib/config/patch";
import { fromJsonSchema } from "@/lib/schema/from-json-schema";
import { searchSkills } from "./search-skills";
import { editsOf, parseSkill, readSkills } from "./skill";
import { skillFromLog } from "./skill-from-log";

const skills = await readSkills("skills/optimizer");

const texts = (...names: string[]) => Object.fromEntries(names.map((name) => [name, { type: "string" }]));
const schema = fromJsonSchema({
  type: "object",
  properties: {
    ...texts("vendor", "invoice_number", "issue_date", "due_date", "terms", "subtotal", "tax", "total"),
    paid: { type: "boolean" },
    items: { type: "array", items: { type: "object", properties: texts("amount", "days") } },
  },
});
const classes = ["invoice", "receipt"].map((name) => ({ id: name, name, fields: [] }));
const start = startingConfig({ ...schema, classes });

test("there are at least 27 skills, each under its own name", () => {
  expect(new Set(skills.map(({ name }) => name)).size).toBe(skills.length);
  expect(skills.length).toBeGreaterThanOrEqual(27);
});

test.each(skills)("the example edits of $name apply to a config, and change it", (skill) => {
  const edits = editsOf(skill);
  expect(edits.length).toBeGreaterThan(0);
  const base = patchConfig(start, {
    read: { reread: "all", tickBoxes: false },
    extract: { model: { name: "other-model", input: "both" } },
  });
  for (const edit of edits) expect(diffConfigs(base, patchConfig(base, edit))).not.toEqual([]);
});

test.each([
  ["the JSON is truncated at the token limit", "cut-off-answers"],
  ["dates are right but in another format", "date-format"],
  ["check boxes are wrong", "tick-boxes-and-handwriting"],
  ["ground truth is inconsistent", "labels-disagree"],
])("“%s” finds its skill", (symptom, name) => {
  expect(searchSkills(skills, symptom).slice(0, 2)).toContainEqual(expect.objectContaining({ name }));
});

test("a skill saved on Windows reads like any other, and one that lacks a part says which", () => {
  const [skill] = skills;
  expect(parseSkill(`\uFEFF${skill.text.replaceAll("\n", "\r\n")}`)).toEqual(skill);
  expect(() => parseSkill(skill.text.replace("## Diagnosis", "## Notes"))).toThrow("## Diagnosis");
  expect(() => parseSkill("## Trigger")).toThrow("header");
});

test("a skill drafted from a log repeats the kept edit, and quotes no labelled value", () => {
  const config = patchConfig(start, { extract: { fields: { vendor: { learner: { flexibility: 0.5 } } } } });
  const entry = { key: "", title: "Start", hypothesis: "", kept: true, verdict: "Better.", milliseconds: 0 };
  const hypothesis = "Names run on into the address. One is Harbor Tools Ltd. So follow the labels less.";
  const skill = skillFromLog({
    name: "lessons",
    iterations: [
      { ...entry, number: 0, parent: null, config: start },
      { ...entry, number: 1, parent: 0, config, hypothesis, title: "Vendor: less flexible" },
    ],
    notes: ["HARBOR TOOLS LTD is labelled twice."],
    truths: [{ vendor: "Harbor Tools Ltd" }],
  });
  expect(skill.text).toContain("Names run on into the address.");
  expect(skill.text).not.toMatch(/harbor/i);
  expect(patchConfig(start, editsOf(skill)[0])).toEqual(withoutLearned(config));
});
