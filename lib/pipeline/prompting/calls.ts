import { difference, groupBy, sum, sumBy } from "es-toolkit";
import { type ExtractSettings, settingsFor } from "@/lib/config/extract-settings";
import type { ExtractModel } from "@/lib/config/model-settings";
import type { Transcript } from "@/lib/pipeline/page-jobs";
import { userMessage } from "@/lib/providers/model";
import { estimateTokens } from "@/lib/providers/tokens";
import type { Target } from "@/lib/schema/targets";
import { isTable } from "@/lib/schema/targets";
import { askedFields, closingFor, describeFields, outputSchema } from "./field-question";
import { partsOf, sizeOf } from "./parts";
import { inOrder, linesIn, type View, viewOfLines, wholeView } from "./show";

/** A target to ask for, with the lines that it needs, or none for the whole document. */
export type Ask = { target: Target; view?: View };

/** The asks that go to a model together. */
export function groupAsks(extract: ExtractSettings, asks: Ask[]): Ask[][] {
  const callOf = ({ target, view }: Ask) => {
    const { call, model } = settingsFor(extract, target.path);
    // Beside other passages, a model would take more rows from a table than the ones in doubt.
    return JSON.stringify([call, model, view?.context && target.path]);
  };
  return Object.values(groupBy(asks, callOf));
}

/** All that a group of asks needs to be shown. */
export function viewFor(transcript: Transcript, asks: Ask[]): View {
  if (asks.length === 1 && asks[0].view) return asks[0].view;
  if (asks.some(({ view }) => !view)) return wholeView(transcript);
  return viewOfLines(transcript, inOrder(asks.flatMap(({ view }) => view?.lines ?? [])));
}

/** About how many tokens asking for these would send as text, without examples. No model is called. */
export function tokensToAsk(extract: ExtractSettings, settings: ExtractModel, transcript: Transcript, asks: Ask[]) {
  function ofCall(targets: Target[], view: View): number {
    if (targets.length === 0) return 0;
    const fields = askedFields(targets, extract);
    const lines = [...linesIn(transcript, view), ...(view.context ?? [])];
    const gaps = lines.filter((line, index) => lines[index - 1] !== line - 1).map(() => "[Page 1]");
    const text = [
      settings.prompt,
      describeFields(fields),
      closingFor(view),
      ...gaps,
      ...lines.map((line) => transcript.lines[line].text),
    ];
    return estimateTokens({
      system: settings.system,
      messages: [userMessage(text.join("\n"))],
      output: outputSchema(fields),
    });
  }
  return sumBy(groupAsks(extract, asks), (group) => {
    const [view, targets] = [viewFor(transcript, group), group.map(({ target }) => target)];
    const tables = sizeOf(transcript, view) > settings.linesPerCall ? targets.filter(isTable) : [];
    const parts = tables.flatMap((table) =>
      partsOf(transcript, view, settings.linesPerCall).map((part) => ofCall([table], part)),
    );
    return sum(parts) + ofCall(difference(targets, tables), view);
  });
}
