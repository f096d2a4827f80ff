import { groupBy, minBy, partition, range, sortBy } from "es-toolkit";
import type { Config } from "@/lib/config/config";
import { isPaid } from "@/lib/config/models-named";
import { fallBackTo } from "@/lib/errors";
import type { Environment } from "@/lib/pipeline/environment";
import { fitConfig } from "@/lib/pipeline/fit-config";
import type { Schema } from "@/lib/schema/schema";
import { hasOwnFields } from "@/lib/schema/tasks";
import type { Summary } from "@/lib/scoring/score";
import { estimateOf } from "@/lib/scoring/summarize";
import { type FoldedDocument, measureOn, type Result } from "./measure";

/** Each one costs another fit of every config that is kept. */
const LAYOUT_FOLDS = 3;
const FEWEST_TO_LEARN_FROM = 2;

export type TuningSet = { schema: Schema; documents: FoldedDocument[]; environment: Environment };

/** `known` are the documents whose layout is also in another fold. `folds` holds them again, each layout in one. */
export type Layouts = { known: FoldedDocument[]; folds: FoldedDocument[][] };

/** `layouts` are the numbers of the documents' layouts. A layout that leaves too little to learn from is in no fold. */
function foldsByLayout(documents: FoldedDocument[], layouts: number[]): Layouts {
  const spread = Object.values(groupBy(documents, (document) => layouts[documents.indexOf(document)])).filter((alike) =>
    alike.some(({ fold }) => fold !== alike[0].fold),
  );
  const folds = range(LAYOUT_FOLDS).map((): FoldedDocument[] => []);
  for (const alike of sortBy(spread, [({ length }) => -length])) minBy(folds, ({ length }) => length)?.push(...alike);
  return {
    known: spread.flat(),
    folds: folds.filter(({ length }) => length > 0 && documents.length - length >= FEWEST_TO_LEARN_FROM),
  };
}

/** Undefined where documents have classes, since leaving out a layout would leave out its class. */
export async function findLayouts(set: TuningSet, { read }: Config): Promise<Layouts | undefined> {
  const { schema, documents, environment } = set;
  if (!hasOwnFields(schema)) return undefined;
  const { compute } = environment;
  const prints = await Promise.all(
    documents.map(({ file }) => compute.fingerprint({ file, settings: read }).catch(fallBackTo({ sketch: [] }))),
  );
  return foldsByLayout(documents, await compute.groupLayouts(prints.map(({ sketch }) => sketch)));
}

/** The documents of known layouts, as if theirs were new. A config that costs money is not run a second time. */
export async function withLayoutsLeftOut(set: TuningSet, config: Config, layouts?: Layouts): Promise<Result[]> {
  if (!layouts || isPaid(config)) return [];
  const { schema, environment } = set;
  const byFold = layouts.folds.map(async (documents) => {
    const others = set.documents.filter((document) => !documents.includes(document));
    const fitted = await fitConfig({ config, documents: others, environment });
    return (await measureOn({ schema, documents, fitted, environment })).results;
  });
  return (await Promise.all(byFold)).flat();
}

/** A document that is the only one of its layout was of a new one in the usual folds already. */
export function accuracyByLayout({ known }: Layouts, results: Result[], leftOut: Result[]): Summary["layouts"] {
  const ids = new Set(known.map(({ id }) => id));
  const [ofKnown, ofNew] = partition(results, ({ id }) => ids.has(id));
  const figure = (some: Result[]) => (some.length > 0 ? estimateOf(some) : null);
  return { known: figure(ofKnown), new: figure([...ofNew, ...leftOut]) };
}
