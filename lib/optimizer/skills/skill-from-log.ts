import { uniq } from "es-toolkit";
import { withoutLearned } from "@/lib/config/config";
import { type ConfigChange, diffConfigs } from "@/lib/config/diff";
import type { ConfigPatch } from "@/lib/config/patch";
import { printYaml } from "@/lib/config/yaml";
import { DocTuneError } from "@/lib/errors";
import { pastedValueFinder, sentencesOf } from "@/lib/optimizer/guardrails/pasted-values";
import { FULL_RUN, type Iteration, undoneIn } from "@/lib/optimizer/run-log";
import { addsDefault } from "@/lib/optimizer/settings-reference";
import { shortened } from "@/lib/optimizer/shortened";
import type { Json } from "@/lib/values/json";
import { parseSkill, type Skill } from "./skill";

const MOST = { kept: 12, discarded: 10, notes: 10 };

function patchOf(changes: ConfigChange[]): ConfigPatch {
  const names = uniq(changes.map(({ path }) => path[0]));
  return Object.fromEntries(
    names.map((name) => {
      const inner = changes
        .filter(({ path }) => path[0] === name)
        .map((change) => ({ ...change, path: change.path.slice(1) }));
      return [name, inner[0].path.length === 0 ? (inner[0].after ?? null) : patchOf(inner)];
    }),
  );
}

/**
 * A run's lessons in the form of a skill. Sentences that quote a labelled value are left out: the skill outlives the
 * split, and that document may be a test document one day.
 */
export function skillFromLog(run: { name: string; iterations: Iteration[]; notes: string[]; truths: Json[] }): Skill {
  const { name, iterations, notes, truths } = run;
  const findValue = pastedValueFinder(truths, JSON.stringify(iterations[0]?.config.schema ?? null));
  const safe = (text: string) =>
    shortened(
      sentencesOf(text)
        .filter((sentence) => !findValue(sentence))
        .join(" "),
      500,
    );

  const undone = undoneIn(iterations);
  const edits = iterations.flatMap((iteration) => {
    if (iteration.key === FULL_RUN) return [];
    const before = iteration.parent === null ? iteration : iterations[iteration.parent];
    const changes = diffConfigs(withoutLearned(before.config), withoutLearned(iteration.config)).filter(
      (change) => !addsDefault(change),
    );
    return changes.length > 0
      ? {
          ...iteration,
          kept: iteration.kept && !undone.includes(iteration.number),
          title: safe(iteration.title) || "An edit",
          changes,
        }
      : [];
  });
  const kept = edits.filter((edit) => edit.kept).slice(0, MOST.kept);
  if (kept.length === 0) throw new DocTuneError("conflict", "This run kept no edit, so it has nothing to teach.");
  const bullets = (lines: string[]) =>
    lines
      .filter(Boolean)
      .map((line) => `- ${line}`)
      .join("\n");
  const discarded = edits.filter((edit) => !edit.kept).slice(0, MOST.discarded);

  return parseSkill(
    [
      `---\n${printYaml({ name, description: shortened(`What helped on documents like this project's: ${kept.map(({ title }) => title).join("; ")}.`, 240) })}---`,
      "## Trigger",
      "The documents are of this project's kind, and the errors look like those below.",
      "## Diagnosis",
      bullets([...kept.map(({ hypothesis }) => safe(hypothesis)), ...notes.slice(0, MOST.notes).map(safe)]),
      "## Resolution",
      ...kept.map(
        ({ title, verdict, changes }, index) =>
          `${index + 1}. ${title}. ${verdict}\n\n\`\`\`yaml\n${printYaml(patchOf(changes))}\`\`\``,
      ),
      ...(discarded.length > 0
        ? ["These did not help:", bullets(discarded.map(({ title, verdict }) => `${title}. ${verdict}`))]
        : []),
    ].join("\n\n"),
  );
}
