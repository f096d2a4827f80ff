import { groupBy } from "es-toolkit";
import { formatCount, formatPercent } from "@/lib/format";
import { fitValue } from "@/lib/labels/typed-values";
import type { Result } from "@/lib/optimizer/measure";
import { isBlank, type Scalar } from "@/lib/values/json";
import { foldText } from "@/lib/values/text";
import { type CheckedValue, type Finding, type Spot, valueSpot } from "./finding";

/** What the learner reads where it did not learn from the label, by document id and then by JSON Pointer. */
export type SecondOpinions = Map<string, Map<string, { value: Scalar; confidence: number; agrees: boolean }>>;

export function secondOpinions(results: Result[]): SecondOpinions {
  return new Map(
    results.map(({ id, cells, prediction }) => {
      const paired = cells.flatMap(({ expectedAt, actualAt, actual, outcome }) => {
        const confidence = prediction.details[actualAt ?? ""]?.confidence ?? 0;
        const agrees = outcome === "right" || outcome === "format";
        return expectedAt !== null && actualAt !== null
          ? [[expectedAt, { value: actual, confidence, agrees }] as const]
          : [];
      });
      return [id, new Map(paired)];
    }),
  );
}

const opinionOn = (opinions: SecondOpinions, { document, pointer }: CheckedValue) =>
  opinions.get(document.id)?.get(pointer);

/** Below this share of a field's labels printed, they are rewritten or inferred, and a missing one says nothing. */
const USUALLY_PRINTED = 0.6;

function missingSpot(value: CheckedValue, opinions: SecondOpinions): Spot[] {
  const { nearest } = value.onPage ?? {};
  if (opinionOn(opinions, value)?.agrees) return [];
  if (!nearest) return [valueSpot(value, "Nothing like it is printed.")];
  // On a scan, a letter or two amiss in a long text is more likely OCR's slip than the labeller's.
  if (!nearest.isSure && /\p{L}{3}/u.test(nearest.text)) return [];
  const fitted = fitValue(value.field, nearest.text);
  const isFaithful = nearest.isSure && "value" in fitted;
  return [valueSpot(value, `The nearest text is “${nearest.text}”.`, isFaithful ? fitted.value : undefined)];
}

export function valuesNotOnPage(values: CheckedValue[], opinions: SecondOpinions): Finding[] {
  const looked = values.filter(({ onPage }) => onPage);
  return Object.values(groupBy(looked, ({ title }) => `/${title}`)).flatMap((ofField) => {
    const missing = ofField.filter(({ onPage }) => !onPage?.isPrinted);
    if (missing.length > (1 - USUALLY_PRINTED) * ofField.length) return [];
    const spots = missing.filter(({ entry }) => !entry.reason).flatMap((value) => missingSpot(value, opinions));
    const title = `${ofField[0].title}: ${formatCount(spots.length, "value is", "values are")} not on the page`;
    const advice = "It may be mistyped, or belong to another document.";
    return spots.length > 0 ? [{ kind: "not-on-page", title, advice, spots }] : [];
  });
}

/** A table has many more values than a form, so its cells have to be surer to be worth a look. */
const SURE = { field: 0.7, cell: 0.95 };

export function confidentDisagreements(values: CheckedValue[], opinions: SecondOpinions): Finding[] {
  const doubted = values.flatMap((value) => {
    const opinion = opinionOn(opinions, value);
    const sure = value.place === value.slot.place ? SURE.field : SURE.cell;
    if (!opinion || opinion.agrees || opinion.confidence < sure || value.entry.reason) return [];
    const [labelled, read] = [value.entry.value, opinion.value].map((each) => foldText(String(each ?? "")));
    // Where one is a part of the other, both found the same thing and differ on where it ends.
    const isSamePlace = labelled !== "" && read !== "" && (labelled.includes(read) || read.includes(labelled));
    return isSamePlace ? [] : [{ value, opinion }];
  });
  return Object.values(groupBy(doubted, ({ value }) => `/${value.title}`)).map((ofField) => ({
    kind: "disagreement",
    title: `${ofField[0].value.title}: the other documents suggest something else for ${formatCount(ofField.length, "value")}`,
    advice: "Each was read by a learner that had not seen its label. Check it against the page: either may be wrong.",
    spots: ofField.map(({ value, opinion }) => {
      // Copying the learner's answers into the test set would flatter it.
      if (value.document.split === "test") return valueSpot(value, "The learner reads something else.");
      const reads = isBlank(opinion.value) ? "nothing" : `“${opinion.value}”`;
      return valueSpot(
        value,
        `The learner reads ${reads}, ${formatPercent(opinion.confidence, 0)} sure.`,
        opinion.value,
      );
    }),
  }));
}
