import { minBy, range, sumBy, uniqBy } from "es-toolkit";
import { type ExtractSettings, settingsFor } from "@/lib/config/extract-settings";
import { type CascadeSettings, cascadeSettingsSchema, type ExtractModel } from "@/lib/config/model-settings";
import { heightOf, middleY, overlapX, overlapY } from "@/lib/documents/geometry";
import type { Evidence, Source } from "@/lib/documents/page";
import type { Found } from "@/lib/learning/found";
import type { FieldAnswer, StageRequest } from "@/lib/pipeline/environment";
import type { Transcript } from "@/lib/pipeline/page-jobs";
import type { Passages } from "@/lib/pipeline/passages-about";
import { withReason } from "@/lib/pipeline/prediction";
import type { Target } from "@/lib/schema/targets";
import { isChoice, isTable } from "@/lib/schema/targets";
import { isBlank } from "@/lib/values/json";
import { sameValue } from "@/lib/values/kinds/compare";
import { type Ask, tokensToAsk } from "./calls";
import { CONFIDENCE } from "./evidence";
import { inPageOrder, listOf, type Row, rowsOf } from "./rows";
import { inOrder, viewOfLines } from "./show";

/** What to ask a model about a target, and how its answer then joins what was known. */
type Escalation = Ask & {
  settle(answer: Omit<FieldAnswer, "effort">): Found;
  /** What to ask in its place if the whole document is sent. */
  uncut?: Escalation;
};

type Doubt = { target: Target; learned: Found; passages: Passages; transcript: Transcript; settings: CascadeSettings };

const askWhole = (target: Target): Escalation => ({ target, settle: ({ value, details }) => ({ value, details }) });

/** The share of the lower one's height by which a place and a line overlap. */
const SAME_LINE = 0.6;

/** The lines that a place lies on, or else the nearest. */
function linesAt({ lines }: Transcript, { page, box }: Source | Evidence): number[] {
  if (!box) return [];
  const onPage = range(lines.length).filter((line) => lines[line].page === page);
  const crossed = onPage.filter((line) => {
    const other = lines[line].box;
    return overlapX(other, box) > 0 && overlapY(other, box) > SAME_LINE * Math.min(heightOf(other), heightOf(box));
  });
  if (crossed.length > 0) return crossed;
  const nearest = minBy(onPage, (line) => Math.abs(middleY(lines[line].box) - middleY(box)));
  return nearest === undefined ? [] : [nearest];
}

function widened({ transcript: { lines }, settings: { around } }: Doubt, middle: number[]): number[] {
  const near = (line: number) =>
    range(line - around, line + around + 1).filter((at) => lines[at]?.page === lines[line].page);
  return inOrder(middle.flatMap(near));
}

/** Under this confidence the learned extractor's other candidates are poor too, so the field's name is looked for. */
const LOST = 0.3;

/** In characters. A longer document is searched for a value that has no likely place, and a shorter one is sent whole. */
const SHORT_DOCUMENT = 6000;
/** A sentence may be a page long. */
const MOST_LINES_A_PASSAGE = 8;

/** A learned answer this sure stands, if a long document has neither a likely place nor a passage for the field. */
const SURE_OF_SILENCE = 0.9;

/** The lines around the learned value and the likeliest other places, and the passages about the field. */
function linesFor(doubt: Doubt): number[] | "all" {
  const { target, learned, passages, transcript, settings } = doubt;
  const chosen = Object.values(learned.details).flatMap((evidence) => linesAt(transcript, evidence));
  const others = (learned.alternatives ?? []).map((place) => linesAt(transcript, place));
  const further = uniqBy(others, String).filter((lines) => lines.some((line) => !chosen.includes(line)));
  const likely = [...chosen, ...further.slice(0, settings.places - Number(chosen.length > 0)).flat()];
  const isLong = sumBy(transcript.lines, ({ text }) => text.length) > SHORT_DOCUMENT;
  if (!isLong && likely.length === 0) return "all";

  const { confidence } = learned.details[""];
  // A choice has no other candidates, so the passage that would change it has to be looked for.
  const isLost = isChoice(target.field) || likely.length === 0 || confidence < LOST;
  const best = passages.lines.slice(0, isLost ? settings.places : Number(passages.isProse));
  const about = best.flatMap((lines) => lines.slice(0, MOST_LINES_A_PASSAGE));
  if (likely.length + about.length === 0) return confidence < SURE_OF_SILENCE ? "all" : [];
  return passages.isProse ? inOrder([...widened(doubt, likely), ...about]) : widened(doubt, [...likely, ...about]);
}

function escalateValue(doubt: Doubt): Escalation | undefined {
  const { target, learned, transcript } = doubt;
  const lines = linesFor(doubt);
  if (lines.length === 0) return undefined;
  const { kind } = target.field;
  const uncut: Escalation = {
    target,
    settle({ value, details }) {
      if (kind !== "list" && sameValue({ kind, comparator: { method: "value" } }, learned.value, value)) {
        // The learned value stays, because it is written the way that the labels are.
        const evidence = withReason(learned.details[""], "A model, asked because of doubt, read the same.");
        return {
          ...learned,
          details: { "": { ...evidence, confidence: Math.max(evidence.confidence, CONFIDENCE.agreed) } },
        };
      }
      const had = isBlank(learned.value) ? "nothing" : JSON.stringify(learned.value).slice(0, 80);
      return {
        value,
        details: { ...details, "": withReason(details[""], `The learned extractor was in doubt, and had ${had}.`) },
      };
    },
  };
  return lines === "all" ? uncut : { ...uncut, view: viewOfLines(transcript, lines), uncut };
}

/** A row's own lines. A cell that it takes from a heading further up is not among them. */
function linesOfRow(transcript: Transcript, { details }: Row): number[] {
  const places = details[""]?.box ? [details[""]] : Object.values(details);
  return inOrder(places.flatMap((place) => linesAt(transcript, place)));
}

function escalateRows(doubt: Doubt): Escalation | undefined {
  const { target, learned, transcript, settings } = doubt;
  const isSure = ({ confidence }: Evidence) => confidence >= settings.below;
  const isComplete = isSure(learned.details[""]);
  const rows = rowsOf(learned).map((row) => {
    const lines = linesOfRow(transcript, row);
    return { ...row, anchor: lines[0] ?? null, lines };
  });
  if (rows.length === 0) return isComplete ? undefined : askWhole(target);

  const sure = rows.filter(({ details, lines }) => lines.length === 0 || Object.values(details).every(isSure));
  const sureLines = new Set(sure.flatMap(({ lines }) => lines));
  const missed = isComplete ? [] : (learned.alternatives ?? []).flatMap((place) => linesAt(transcript, place));
  const doubtful = rows.filter((row) => !sure.includes(row)).flatMap(({ lines }) => lines);
  for (const line of doubtful) sureLines.delete(line);
  const wanted = widened(doubt, [...doubtful, ...missed.filter((line) => !sureLines.has(line))]);
  const own = wanted.filter((line) => !sureLines.has(line));
  if (own.length === 0) return undefined;

  const headings = inOrder((learned.headings ?? []).flatMap((place) => linesAt(transcript, place)));
  const above = own.flatMap((line) => headings.findLast((heading) => heading < line) ?? []);
  const heading = uniqBy(above, (line) => transcript.lines[line].text);
  return {
    target,
    view: viewOfLines(
      transcript,
      own,
      inOrder([...heading, ...wanted]).filter((line) => !own.includes(line)),
    ),
    uncut: sure.length <= rows.length / 2 ? askWhole(target) : undefined,
    settle(answer) {
      const read = rowsOf(answer, answer.anchors).filter(({ anchor }) => anchor === null || !sureLines.has(anchor));
      return listOf(inPageOrder([...read, ...sure]), learned.details[""]);
    },
  };
}

const cascadeOf = ({ cascade }: ExtractSettings) => cascade ?? cascadeSettingsSchema.parse({});

/** The passages about each of these targets. */
export async function passagesFor({ fitted, part, environment }: StageRequest, targets: Target[]) {
  const { read, extract } = fitted.config;
  const found = await environment.compute.findPassages({ part, read, targets, most: cascadeOf(extract).places });
  return new Map(targets.map((target, index) => [target, found[index]]));
}

/** Excerpts that take more than this share of the tokens of the whole document are not worth what they may leave out. */
const WORTH_CUTTING = 0.75;

/** What a model must be asked: each target that has no finding, and whatever is in doubt in those that have one. */
export function escalations(options: {
  extract: ExtractSettings;
  model: ExtractModel;
  transcript: Transcript;
  targets: Target[];
  findings: Map<Target, Found>;
  passages: Map<Target, Passages>;
}): Escalation[] {
  const { extract, model, transcript, targets, findings } = options;
  const cascade = cascadeOf(extract);
  const asks = targets.flatMap((target): Escalation | Escalation[] => {
    const [learned, passages] = [findings.get(target), options.passages.get(target)];
    if (!learned || !passages) return askWhole(target);
    const { below = cascade.below } = settingsFor(extract, target.path);
    const doubt = { target, learned, passages, transcript, settings: { ...cascade, below } };
    if (isTable(target)) return escalateRows(doubt) ?? [];
    const isInDoubt = Object.values(learned.details).some(({ confidence }) => confidence < below);
    return (isInDoubt && escalateValue(doubt)) || [];
  });
  const uncut = asks.map((ask) => ask.uncut ?? ask);
  const [tokens, tokensUncut] = [asks, uncut].map((some) => tokensToAsk(extract, model, transcript, some));
  return tokens > WORTH_CUTTING * tokensUncut ? uncut : asks;
}
