import { once, sum, sumBy } from "es-toolkit";
import type { Config } from "@/lib/config/config";
import { type Calibration, DEFAULT_RULE, type ReviewRule } from "@/lib/config/review-settings";
import { formatCount, formatPercent } from "@/lib/format";
import { type Automation, automationUnder, reviewMarksOf } from "@/lib/pipeline/review/automation";
import { creditOf } from "@/lib/scoring/tally";
import { calibrateOutOfFold } from "./calibration/out-of-fold";
import { type Decision, UNLESS_WORSE } from "./decide";
import { excessOf } from "./guardrails/ceilings";
import { judge } from "./guardrails/judge";
import type { Measurement, Result } from "./measure";
import { accuracyByLayout, findLayouts, type TuningSet, withLayoutsLeftOut } from "./new-layouts";

/** What a wrong value that no one sees costs, in right values that need no review. */
const UNSEEN_ERROR = 10;

type Edit = Parameters<typeof judge>[0];

const lossOf = (results: Result[]) =>
  sumBy(results, ({ cells }) => sumBy(cells, (cell) => cell.weight * (1 - creditOf(cell))));

const shareOf = (documents: Automation[]) =>
  sumBy(documents, ({ automated }) => automated) / (sumBy(documents, ({ values }) => values) || 1);

/** What the tuning set says about new documents beyond accuracy: how new layouts fare, and what needs no review. */
export class Validation {
  private readonly layouts = once(async () => (this.set.isNested ? undefined : findLayouts(this.set, this.set.start)));

  constructor(private readonly set: TuningSet & { start: Config; review?: ReviewRule; isNested?: boolean }) {}

  /** The config's calibration, and its measurement as people are shown it. */
  async validate(
    config: Config,
    outOfFold: Measurement,
    { byLayout = true } = {},
  ): Promise<{ calibration: Calibration; measurement: Measurement }> {
    const layouts = byLayout ? await this.layouts() : undefined;
    const leftOut = await withLayoutsLeftOut(this.set, config, layouts);
    const { calibration, results } = calibrateOutOfFold(this.set, outOfFold.results, leftOut);
    const apart = layouts && { layouts: accuracyByLayout(layouts, results, leftOut) };
    return { calibration, measurement: { ...outOfFold, results, summary: { ...outOfFold.summary, ...apart } } };
  }

  shareAutomated(measurement: Measurement): number {
    return shareOf(this.automationOf(measurement));
  }

  /** Overturns a decision on accuracy for the brief's aim, or for an edit that harms new layouts more than it gains. */
  async reconsider(onAccuracy: Decision, edit: Edit, configs: [before: Config, after: Config]): Promise<Decision> {
    const { brief, before, after, fromNames } = edit;
    // Guesses from names are no standard to hold an edit to, and the ceilings come before all else.
    if (fromNames || excessOf(brief, before)) return onAccuracy;
    const decision = brief.aim === "automation" ? this.forAutomation(onAccuracy, edit) : onAccuracy;
    if (!decision.kept) return decision;

    const layouts = await this.layouts();
    const [was, is] = await Promise.all(configs.map((config) => withLayoutsLeftOut(this.set, config, layouts)));
    const [gained, lost] = [lossOf(before.results) - lossOf(after.results), lossOf(is) - lossOf(was)];
    if (was.length !== is.length || lost <= Math.max(gained, 1)) return decision;
    const verdict = `Worse on new layouts: with each left out, it loses ${formatCount(Math.round(lost), "value")}, which is more than it gained.`;
    return { kept: false, verdict };
  }

  private automationOf({ results }: Measurement): Automation[] {
    const { schema, review = DEFAULT_RULE } = this.set;
    return calibrateOutOfFold(this.set, results).results.map(({ prediction, cells }) =>
      automationUnder(review, [{ cells: cells.length, review: reviewMarksOf(schema, prediction, cells) }]),
    );
  }

  /** A change in automation that stands out from chance, paired over documents, decides. Accuracy may not clearly fall. */
  private forAutomation(onAccuracy: Decision, edit: Edit): Decision {
    const [before, after] = [edit.before, edit.after].map((side) => this.automationOf(side));
    const worth = ({ automated, wrong }: Automation) => automated - wrong * (1 + UNSEEN_ERROR);
    const gains = after.map((each, index) => worth(each) - worth(before[index]));
    const [gain, was, is] = [sum(gains), shareOf(before), shareOf(after)];
    if (Math.abs(gain) <= Math.hypot(...gains) || gain * (is - was) <= 0) return onAccuracy;
    const shares = `${formatPercent(is)} of values need no review, against ${formatPercent(was)}.`;
    if (gain < 0) return { kept: false, verdict: `Automates less: ${shares}` };
    const tolerated = onAccuracy.kept ? onAccuracy : judge({ ...edit, evidence: UNLESS_WORSE });
    return tolerated.kept ? { kept: true, verdict: `Automates more: ${shares}` } : onAccuracy;
  }
}
