import { range, sortBy, uniqBy } from "es-toolkit";
import { METHODS, type MethodOf } from "@/lib/config/methods";
import type { DocumentFile } from "@/lib/documents/page";
import type { Cut } from "@/lib/learning/classes/splitter";
import { sectionsOf } from "@/lib/schema/sections";
import type { Target } from "@/lib/schema/targets";
import { isBlank } from "@/lib/values/json";
import { foldText } from "@/lib/values/text";
import type { Environment } from "./environment";
import { describedTargets } from "./extract";
import type { FittedConfig } from "./learned-file";
import type { Effort } from "./prediction";
import { openModelTask } from "./prompting/show";
import { cutsByModel } from "./prompting/split-by-model";
import type { Piece, Stage } from "./stage";

type SplitRequest = { fitted: FittedConfig; file: DocumentFile; pages: number; environment: Environment };

const SURE_ENOUGH = 0.3;

const ruleCut = (page: number, chance: number, reason: string): Cut => ({
  page,
  chance,
  by: "rule",
  reasons: [reason],
});

/** One cut, likely or not, for each page after the first. */
type WeighCuts = (request: SplitRequest, forced: Cut[]) => Promise<Effort & { cuts: Cut[] }>;

const weighLocally: WeighCuts = async ({ fitted: { config, files }, file, environment }) => {
  const learned = METHODS.split[config.split.method].learns && files.get(config.learned.split?.file ?? "");
  return { ...(await environment.compute.findCuts({ file, read: config.read, learned })), cost: 0 };
};

const everywhere =
  (chance: number, reason: string): WeighCuts =>
  async ({ pages }) => ({
    cuts: range(2, pages + 1).map((page) => ruleCut(page, chance, reason)),
    cost: 0,
    milliseconds: 0,
  });

const BY_METHOD: Record<MethodOf<"split">, WeighCuts> = {
  cues: weighLocally,
  learned: weighLocally,
  "every-page": everywhere(1, "The config cuts at every page."),
  never: everywhere(0, "The config makes no cuts."),
  async model(request, forced) {
    const { fitted, file, pages, environment } = request;
    const { model } = fitted.config.split;
    if (!model) return weighLocally(request, forced);
    const open = range(2, pages + 1).filter((page) => !forced.some((cut) => cut.page === page));
    const asked = await cutsByModel(await openModelTask({ fitted, environment, part: { file } }, model), open);
    const cuts = uniqBy([...asked.cuts, ...forced], ({ page }) => page);
    return { ...asked, cuts: sortBy(cuts, ["page"]) };
  },
};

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

async function split(request: SplitRequest): ReturnType<Stage["run"]> {
  const { method, threshold, whenChanges, pattern } = request.fitted.config.split;
  const forced = [
    ...(whenChanges ? await cutsWhereChanged(whenChanges, request) : []),
    ...(pattern ? await cutsWhereMatched(pattern, request) : []),
  ];
  const { cuts: weighed, ...effort } = await BY_METHOD[method](request, forced);
  const cuts = weighed.map((cut) => forced.find(({ page }) => page === cut.page) ?? cut);
  const isMade = ({ chance }: Cut) => chance === 1 || chance > threshold;

  const starts = [1, ...cuts.filter(isMade).map(({ page }) => page)];
  const pieces = starts.map((start, index): Piece => {
    const next = starts[index + 1] ?? request.pages + 1;
    // A section is right when the cuts at its ends are, and none is missed within it.
    const deciding = cuts.filter(({ page }) => page >= start && page <= next);
    const confidence = deciding.reduce((all, cut) => all * (isMade(cut) ? cut.chance : 1 - cut.chance), 1);
    const reasons = deciding.filter(isMade).flatMap((cut) => cut.reasons);
    return {
      part: { file: request.file, pages: range(start, next) },
      pageCount: request.pages,
      cut: { confidence, page: start, box: null, by: deciding[0]?.by ?? "rule", reasons },
    };
  });
  return { ...effort, pieces };
}

/** Cuts a document into runs of pages. */
export const splitStage: Stage = {
  async fit({ config, documents, environment, keep }) {
    const examples = documents.flatMap(({ file, truth }) =>
      truth.sections ? { file, sections: sectionsOf(truth) } : [],
    );
    if (!METHODS.split[config.split.method].learns || examples.length === 0) return {};
    return { split: keep(await environment.compute.learnSplitter({ read: config.read, examples })) };
  },
  run: ({ fitted, part, environment }, { pageCount }) =>
    split({ fitted, file: part.file, pages: pageCount, environment }),
};
