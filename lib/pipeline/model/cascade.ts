import { minBy, range, uniq } from "es-toolkit";
import type { CascadeSettings } from "@/lib/config/model-settings";
import { middleX, middleY, overlapX, overlapY } from "@/lib/documents/geometry";
import type { Evidence, Source } from "@/lib/documents/page";
import type { Found } from "@/lib/learning/found";
import type { FieldAnswer } from "@/lib/pipeline/environment";
import type { ListField } from "@/lib/schema/schema";
import type { Target } from "@/lib/schema/targets";
import { sameValue } from "@/lib/values/compare";
import { isBlank } from "@/lib/values/json";
import type { Ask } from "./ask-fields";
import { CONFIDENCE } from "./evidence";
import type { Transcript } from "./page-jobs";
import { headingBefore } from "./parts";
import { inPageOrder, listOf, type Row, rowsOf } from "./rows";
import { viewOfLines } from "./show";

/** What to ask a model about a learned value, and how its answer then joins what was sure. */
export type Escalation = Ask & { settle(answer: Omit<FieldAnswer, "effort">): Found };

type Doubt = { target: Target; learned: Found; transcript: Transcript; settings: CascadeSettings };

/** The lines that a place lies on. */
function linesAt({ lines }: Transcript, { page, box }: Source | Evidence): number[] {
  if (!box) return [];
  const onPage = range(lines.length).filter((line) => lines[line].page === page);
  const height = (line: number) => lines[line].box.y1 - lines[line].box.y0;
  const crossed = onPage.filter((line) => {
    const lineBox = lines[line].box;
    return overlapX(lineBox, box) > 0 && overlapY(lineBox, box) > 0.6 * Math.min(height(line), box.y1 - box.y0);
  });
  const distance = (line: number) =>
    Math.hypot(middleY(lines[line].box) - middleY(box), (middleX(lines[line].box) - middleX(box)) / 100);
  return crossed.length > 0 ? crossed : [minBy(onPage, distance) ?? []].flat();
}

const inOrder = (lines: number[]) => uniq(lines).sort((a, b) => a - b);

function widened({ lines }: Transcript, around: number, middle: number[]): number[] {
  const near = (line: number) =>
    range(line - around, line + around + 1).filter((at) => lines[at]?.page === lines[line].page);
  return inOrder(middle.flatMap(near));
}

function escalateValue({ target, learned, transcript, settings }: Doubt): Escalation {
  const chosen = Object.values(learned.details).flatMap((evidence) => linesAt(transcript, evidence));
  const others = (learned.alternatives ?? []).map((place) => linesAt(transcript, place));
  const places = uniq([chosen, ...others].filter((lines) => lines.length > 0).map(String)).slice(0, settings.places);
  const lines = widened(
    transcript,
    settings.around,
    places.flatMap((place) => place.split(",").map(Number)),
  );
  const { field } = target;
  return {
    target,
    view: lines.length > 0 ? viewOfLines(transcript, lines) : undefined,
    settle(answer) {
      const agrees =
        field.kind !== "list" &&
        sameValue({ kind: field.kind, comparator: { method: "value" } }, learned.value, answer.value);
      if (!agrees) {
        const doubt = `The learned extractor was in doubt, and had ${isBlank(learned.value) ? "nothing" : JSON.stringify(learned.value).slice(0, 80)}.`;
        const whole = answer.details[""];
        return {
          value: answer.value,
          details: { ...answer.details, "": { ...whole, reasons: [...(whole.reasons ?? []), doubt] } },
        };
      }
      // What was learned is written the way that the labels are.
      const evidence = learned.details[""];
      const reasons = [...(evidence.reasons ?? []), "A model, asked because of doubt, read the same."];
      return {
        ...learned,
        details: { "": { ...evidence, confidence: Math.max(evidence.confidence, CONFIDENCE.agreed), reasons } },
      };
    },
  };
}

/** The lines of a row's own cells. A cell that it takes from a heading far above is not part of it. */
function linesOfRow(transcript: Transcript, { details }: Row): number[] {
  const lines = Object.values(details)
    .flatMap((evidence) => linesAt(transcript, evidence))
    .sort((a, b) => a - b);
  const middle = lines[lines.length >> 1];
  return lines.filter((line) => line === middle).length > 0 ? [middle, ...lines.filter((line) => line !== middle)] : [];
}

function escalateRows({ target, learned, transcript, settings }: Doubt): Escalation | undefined {
  const rows = rowsOf(learned).map((row) => {
    const lines = linesOfRow(transcript, row);
    const isSure = Object.values(row.details).every(({ confidence }) => confidence >= settings.below);
    return { ...row, anchor: lines[0] ?? null, lines, isSure: isSure || lines.length === 0 };
  });
  const [sure, doubtful] = [rows.filter(({ isSure }) => isSure), rows.filter(({ isSure }) => !isSure)];
  if (doubtful.length === 0) return undefined;
  const sureLines = new Set(sure.map(({ anchor }) => anchor));
  const wanted = widened(
    transcript,
    settings.around,
    doubtful.flatMap(({ lines }) => lines),
  );
  const asked = new Set(doubtful.map(({ anchor }) => anchor));
  const own = wanted.filter((line) => asked.has(line) || !sureLines.has(line));
  const heading = headingBefore(transcript, target.field as ListField, own[0]);
  const context = inOrder([...heading, ...wanted]).filter((line) => !own.includes(line));
  return {
    target,
    view: viewOfLines(transcript, own, context),
    settle(answer) {
      const read = rowsOf(answer, answer.anchors).filter(
        ({ anchor }) => anchor === null || asked.has(anchor) || !sureLines.has(anchor),
      );
      return listOf(inPageOrder([...read, ...sure]), learned.details[""]);
    },
  };
}

/** Undefined when the learned extractor is sure enough of all of it. */
export function escalate(doubt: Doubt): Escalation | undefined {
  const { target, learned, settings } = doubt;
  const isTable = target.field.kind === "list" && target.field.item.kind === "group";
  const isDoubtful = ({ confidence }: Evidence) => confidence < settings.below;
  if (!isTable) return Object.values(learned.details).some(isDoubtful) ? escalateValue(doubt) : undefined;
  if (isDoubtful(learned.details[""])) return { target, settle: ({ value, details }) => ({ value, details }) };
  return escalateRows(doubt);
}
