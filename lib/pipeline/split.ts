import { range, sortBy, uniqBy } from "es-toolkit";
import type { DocumentFile, Evidence } from "@/lib/documents/page";
import type { Cut } from "@/lib/learning/classes/splitter";
import type { Target } from "@/lib/schema/targets";
import { isBlank } from "@/lib/values/json";
import { foldText } from "@/lib/values/text";
import type { Environment } from "./environment";
import { describedTargets } from "./extract";
import type { FittedConfig } from "./learned-file";
import type { Effort } from "./prediction";
import { openModelTask } from "./prompting/show";
import { cutsByModel } from "./prompting/split-by-model";

export type SplitRequest = { fitted: FittedConfig; file: DocumentFile; pages: number; environment: Environment };

const SURE_ENOUGH = 0.3;

const ruleCut = (page: number, chance: number, reason: string): Cut => ({
  page,
  chance,
  by: "rule",
  reasons: [reason],
});

/** One cut, likely or not, for each page after the first. A model is not asked about those that are `forced`. */
async function weighCuts(request: SplitRequest, forced: Cut[]): Promise<Effort & { cuts: Cut[] }> {
  const { fitted, file, pages, environment } = request;
  const { config, files } = fitted;
  const { method, model } = config.split;
  if (method === "model" && model) {
    const open = range(2, pages + 1).filter((page) => !forced.some((cut) => cut.page === page));
    const asked = await cutsByModel(await openModelTask({ fitted, environment, part: { file } }, model), open);
    return {
      ...asked,
      cuts: sortBy(
        uniqBy([...asked.cuts, ...forced], ({ page }) => page),
        ["page"],
      ),
    };
  }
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

async function cutsWhereMatched(pattern: string, { fitted, file, environment }: SplitRequest): Promise<Cut[]> {
  const matches = await environment.compute.match({ part: { file }, read: fitted.config.read, pattern });
  return matches.flatMap(({ page }) =>
    page > 1 ? ruleCut(page, 1, `Page ${page} matches the pattern ${pattern}.`) : [],
  );
}

export type SplitResult = Effort & { sections: { pages: number[]; evidence: Evidence }[] };

/** Cuts a document into runs of pages. */
export async function split(request: SplitRequest): Promise<SplitResult> {
  const { threshold, whenChanges, pattern } = request.fitted.config.split;
  const forced = [
    ...(whenChanges ? await cutsWhereChanged(whenChanges, request) : []),
    ...(pattern ? await cutsWhereMatched(pattern, request) : []),
  ];
  const { cuts: weighed, ...effort } = await weighCuts(request, forced);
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
