import { countBy, maxBy, uniq } from "es-toolkit";
import { fieldPatch } from "@/lib/config/patch";
import { fallBackTo } from "@/lib/errors";
import type { Compute } from "@/lib/pipeline/compute";
import { isChoice } from "@/lib/schema/targets";
import { isBlank, type Scalar } from "@/lib/values/json";
import type { FieldDiagnosis, Hypothesis, Observation } from "./diagnosis";

/** A pattern is chosen with all of the errors in view, so it takes more of them, and more evidence, than a setting does. */
const FEWEST_ERRORS = 3;
const EVIDENCE = 1.7;
const MOST_PATTERNS = 10;

/** The last one, two and three words of a text, as patterns. */
function endingsOf(text: string): string[] {
  const words = /\d\W*$/.test(text) ? [] : (text.toLowerCase().match(/\p{L}+/gu) ?? []);
  return [3, 2, 1].filter((count) => count <= words.length).map((count) => words.slice(-count).join(" "));
}

const after = (caption: string, value: string) =>
  String.raw`(?i)(?:^|\PL)${caption.replaceAll(" ", String.raw`\PL+`)}[^\pL\d\n]+(${value})`;

/** Shuts out the words that wrong values keep standing after, and offers what stands after those of the missed ones. */
export async function captionHypotheses(diagnosis: FieldDiagnosis, compute: Compute): Promise<Hypothesis[]> {
  const { target, config, cells, settings } = diagnosis;
  const errors = diagnosis.errors.filter(({ outcome }) => ["wrong", "missing", "invented"].includes(outcome));
  if (target.field.kind === "list" || target.className || isChoice(target.field) || errors.length < FEWEST_ERRORS)
    return [];

  const captionsOf = (some: Observation[], side: "expected" | "actual") =>
    Promise.all(
      some.map(async (cell) => {
        if (isBlank(cell[side])) return [];
        const job = { part: { file: cell.document.file }, read: config.read, values: [cell[side] as Scalar] };
        const [found] = await compute.lookUp(job).catch(fallBackTo([]));
        return uniq(found?.neighbours.flatMap(({ before }) => endingsOf(before)) ?? []);
      }),
    );
  const [labelled, taken] = await Promise.all([captionsOf(cells, "expected"), captionsOf(errors, "actual")]);
  const missed = errors.map((error) => labelled[cells.indexOf(error)]);

  function propose(setting: "exclude" | "candidates", seen: string[][], against: string[][]): Hypothesis[] {
    const captions = seen
      .flat()
      .filter((caption) => caption.length > 3 && !against.some((each) => each.includes(caption)));
    const [key, count = 0] =
      maxBy(Object.entries(countBy(captions, (caption) => ` ${caption}`)), ([, times]) => times) ?? [];
    const known = settings[setting] ?? [];
    if (!key || count < FEWEST_ERRORS || known.length >= MOST_PATTERNS) return [];
    const caption = key.trim();
    const lengths = errors.flatMap(({ expected }, at) =>
      seen[at].includes(caption) ? String(expected).split(" ").length : [],
    );
    const isExclusion = setting === "exclude";
    const value =
      isExclusion || Math.max(...lengths) === 1
        ? String.raw`\S+`
        : String.raw`\S+(?: \S+){0,${Math.max(...lengths) - 1}}`;
    return [
      {
        key: `${target.path}: ${setting} ${caption}`,
        title: `${isExclusion ? "Never take" : "Look for"} ${target.path} after “${caption}”`,
        reason: isExclusion
          ? `${count} wrong values stand after these words, and no label does.`
          : `${count} labels that were missed stand after these words, and no wrong value does.`,
        patch: fieldPatch(target.path, { learner: { [setting]: [...known, after(caption, value)] } }),
        promise: count / 2,
        evidence: EVIDENCE,
      },
    ];
  }
  return [...propose("exclude", taken, labelled), ...propose("candidates", missed, taken)];
}
