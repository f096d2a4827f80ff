import { DocTuneError } from "@/lib/errors";
import { compute } from "@/lib/server/compute";
import { operation } from "@/lib/server/operation";
import { storedEvaluation } from "@/lib/server/store/evaluations";
import { markedDocuments } from "@/lib/server/store/marks";
import { scoreAgain } from "@/lib/server/store/score-again";
import type { Scalar } from "@/lib/values/json";
import { lineUp, lineUpInput } from "./line-up";

const HEADINGS = [
  "config",
  "snapshot",
  "set",
  "document",
  "segment",
  "field",
  "place",
  "expected",
  "actual",
  "outcome",
  "weight",
];

/** Every scored value of a comparison as CSV: each accuracy in it is the weight of the right rows over that of all. */
export const exportComparison = operation({
  input: lineUpInput,
  needs: "view",
  audit: { kind: "export", action: "Downloaded a comparison" },
  async run(input) {
    const { snapshot, configs } = await lineUp(input);
    const rows: Scalar[][] = [HEADINGS];
    for (const { title, figure } of configs) {
      if (!figure) throw new DocTuneError("conflict", `${title} has not been measured on snapshot ${snapshot.number}.`);
      const evaluation = await storedEvaluation({ ...input, evaluationId: figure.evaluationId });
      for (const { name, segment, cells } of await scoreAgain(evaluation, await markedDocuments(evaluation))) {
        for (const { field, expectedAt, actualAt, expected, actual, outcome, weight } of cells) {
          rows.push([
            title,
            snapshot.number,
            figure.measure,
            name,
            segment,
            field,
            expectedAt ?? actualAt,
            expected,
            actual,
            outcome,
            weight,
          ]);
        }
      }
    }
    return compute().writeSheets({ format: "csv", sheets: [{ name: "Values", rows }] });
  },
});
