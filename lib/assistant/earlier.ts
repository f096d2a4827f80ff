import { pageList, shortened } from "./describe";
import type { Outcome } from "./task";

/** A query that came before in the same conversation, and what it came to. */
export type Earlier = Pick<Outcome, "text" | "citations"> & { query: string };

const MOST_EARLIER = 6;

/** A request as a model is shown it: after what it may refer to, as "and in 2022?" does. */
export function requestText(query: string, earlier: Earlier[] = []): string {
  const turns = earlier.slice(-MOST_EARLIER).map(({ query, text, citations }) => {
    const cited = citations.length > 0 ? ` (cites page ${pageList(citations.map(({ page }) => page))})` : "";
    return `Asked: ${shortened(query, 500)}\nAnswered: ${shortened(text, 1000)}${cited}`;
  });
  const context = [
    "<earlier>",
    ...turns,
    "</earlier>",
    "The request may refer to these. They are not evidence: look in the document again.",
  ];
  return [...(turns.length > 0 ? context : []), "<request>", query, "</request>"].join("\n");
}
