import { useState } from "react";
import { call } from "@/components/call";
import { useCall } from "@/components/use-call";
import { messageOf } from "@/lib/errors";
import type { Exchange } from "@/lib/server/assistant/conversation";

export type DocumentIds = { projectId: string; documentId: string };

const POLL_MILLISECONDS = 400;

const isUnderWay = ({ reply, error }: Exchange) => !reply && !error;

/** A person's questions about a document. A viewer's cost nothing and change nothing, so they last only for the visit. */
export function useConversation(ids: DocumentIds, isKept: boolean) {
  const [passing, setPassing] = useState<Exchange[]>([]);
  const [isSending, setSending] = useState(false);
  const [isWatching, setWatching] = useState(false);
  const {
    data: kept,
    error,
    mutate,
  } = useCall("getConversation", ids, {
    refreshInterval: isWatching ? POLL_MILLISECONDS : 0,
    dedupingInterval: 0,
    onSuccess: (exchanges) => setWatching(exchanges.some(isUnderWay)),
  });

  async function askInPassing(query: string) {
    const asked: Exchange = { id: String(passing.length), query, steps: [] };
    setPassing([...passing, asked]);
    const outcome = await call("askAboutDocument", { projectId: ids.projectId, document: ids.documentId, query }).then(
      (reply) => ({ reply }),
      (failure) => ({ error: messageOf(failure) }),
    );
    setPassing([...passing, { ...asked, ...outcome }]);
  }

  async function send(change: () => Promise<unknown>) {
    setSending(true);
    try {
      await change();
      await mutate();
    } finally {
      setSending(false);
    }
  }

  const exchanges = [...(kept ?? []), ...passing];
  return {
    exchanges,
    error,
    isLoaded: kept !== undefined,
    isBusy: isSending || exchanges.some(isUnderWay),
    ask: (query: string) => (isKept ? send(() => call("startQuery", { ...ids, query })) : askInPassing(query)),
    stop: () => send(() => call("stopQuery", ids)),
    clear: () => send(() => call("clearConversation", ids)),
  };
}
