import { useEffect, useRef, useState } from "react";
import type { Reply } from "@/lib/assistant/ask-document";
import type { Step } from "@/lib/assistant/steps";
import type { AnswerEvent } from "@/lib/server/assistant/watch-answer";

/** One question. It is under way until it has a reply or an error. */
export type Exchange = { query: string; steps: Step[]; reply?: Reply; error?: string };

async function* eventsOf(response: Response): AsyncGenerator<AnswerEvent> {
  if (!response.ok || !response.body) return yield { error: (await response.json()).error.message };
  const reader = response.body.pipeThrough(new TextDecoderStream()).getReader();
  let unfinished = "";
  for (let read = await reader.read(); !read.done; read = await reader.read()) {
    const events = (unfinished + read.value).split("\n\n");
    unfinished = events.pop() ?? "";
    for (const event of events) yield JSON.parse(event.slice("data: ".length));
  }
}

function after(exchange: Exchange, event: AnswerEvent): Exchange {
  if (exchange.reply || exchange.error) return exchange;
  if (!("step" in event)) return { ...exchange, ...event };
  // Steps run one at a time, so a result belongs to the last.
  const earlier = event.step.result === undefined ? exchange.steps : exchange.steps.slice(0, -1);
  return { ...exchange, steps: [...earlier, event.step] };
}

/** The questions asked on this visit. Each is answered on its own, knowing nothing of the others. */
export function useConversation(url: string) {
  const [exchanges, setExchanges] = useState<Exchange[]>([]);
  const asking = useRef<AbortController>(null);
  useEffect(() => () => asking.current?.abort(), []);

  async function ask(query: string) {
    asking.current = new AbortController();
    const { signal } = asking.current;
    const at = exchanges.length;
    const apply = (event: AnswerEvent) => setExchanges((all) => all.with(at, after(all[at], event)));
    setExchanges([...exchanges, { query, steps: [] }]);
    try {
      const init = { method: "POST", headers: { "content-type": "application/json" }, body: JSON.stringify({ query }) };
      for await (const event of eventsOf(await fetch(url, { ...init, signal }))) apply(event);
    } catch {
      // Told below, as a stream that ends early is.
    }
    apply({ error: signal.aborted ? "Stopped." : "The connection was lost before an answer came. Ask again." });
  }

  const last = exchanges.at(-1);
  return { exchanges, ask, isBusy: Boolean(last && !last.reply && !last.error), stop: () => asking.current?.abort() };
}
