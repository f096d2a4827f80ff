import { range } from "es-toolkit";
import type { DocumentFile, Evidence } from "@/lib/documents/page";
import type { Cut } from "@/lib/learning/classes/splitter";
import type { Target } from "@/lib/schema/targets";
import { isBlank } from "@/lib/values/json";
import { foldText } from "@/lib/values/text";
import type { Environment } from "./environment";
import { describedTargets } from "./extract";
import type { FittedConfig } from "./learned-file";
import type { Effort } from "./prediction";

export type SplitRequest = { fitted: FittedConfig; file: DocumentFile; pages: number; environment: Environment };

const SURE_ENOUGH = 0.3;

const ruleCut = (page: number, chance: number, reason: string): Cut => ({
  page,
  chance,
  by: "rule",
  reasons: [reason],
});

/** One cut, likely or not, for each page after the first. */
async function weighCuts({ fitted, file, pages, environment }: SplitRequest): Promise<Effort & { cuts: Cut[] }> {
  const { config, files } = fitted;
  const { method } = config.split;
  if (method === "every-page" || method === "never") {
    const chance = Number(method === "every-page");
    const reason = chance ? "The config cuts at every page." : "The config makes no cuts.";
    return { cuts: range(2, pages + 1).map((page) => ruleCut(page, chance, reason)), cost: 0, milliseconds: 0 };
  }
  const learned = method === "learned" ? files.get(config.learned.split?.file ?? "") : undefined;
  return { ...(await environment.compute.findCuts({ file, read: config.read, learned })), cost: 0 };
}

/** A page without the value, or with only a doubtful one, belongs with the last page that had it. */
async function cutsWhereChanged(name: string, { fitted, file, pages, environment }: SplitRequest): Promise<Cut[]> {
  const { config, files } = fitted;
  const byWords: Target = { path: name, names: [name], field: { id: name, name, kind: "text" } };
  const target = describedTargets(config).find(({ path }) => path === name) ?? byWords;
  const targets = [{ target, learned: files.get(config.learned.fields[name]?.file) }];
  const values = await Promise.all(
    range(1, pages + 1).map(async (page) => {
      const { found } = await environment.compute.findTargets({
        part: { file, pages: [page] },
        read: config.read,
        targets,
      });
      const [{ value, details }] = found;
      return isBlank(value) || details[""].confidence < SURE_ENOUGH ? [] : [{ page, text: String(value) }];
    }),
  );
  return values.flat().flatMap(({ page, text }, index, all) => {
    const before = all[index - 1]?.text ?? text;
    return foldText(before) === foldText(text) ? [] : [ruleCut(page, 1, `${name} changes from ${before} to ${text}.`)];
  });
}

export type SplitResult = Effort & { sections: { pages: number[]; evidence: Evidence }[] };

/** Cuts a document into runs of pages. */
export async function split(request: SplitRequest): Promise<SplitResult> {
  const { threshold, whenChanges } = request.fitted.config.split;
  const { cuts: weighed, ...effort } = await weighCuts(request);
  const forced = whenChanges ? await cutsWhereChanged(whenChanges, request) : [];
  const cuts = weighed.map((cut) => forced.find(({ page }) => page === cut.page) ?? cut);
  const isMade = ({ chance }: Cut) => chance === 1 || chance > threshold;

  const starts = [1, ...cuts.filter(isMade).map(({ page }) => page)];
  const sections = starts.map((start, index) => {
    const next = starts[index + 1] ?? request.pages + 1;
    // A section is right when the cuts at its ends are, and none is missed within it.
    const deciding = cuts.filter(({ page }) => page >= start && page <= next);
    const confidence = deciding.reduce((all, cut) => all * (isMade(cut) ? cut.chance : 1 - cut.chance), 1);
    const reasons = deciding.filter(isMade).flatMap((cut) => cut.reasons);
    return {
      pages: range(start, next),
      evidence: { confidence, page: start, box: null, by: deciding[0]?.by ?? "rule", reasons },
    };
  });
  return { ...effort, sections };
}
