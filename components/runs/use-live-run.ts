import { useEffect, useState } from "react";
import type { RunView } from "@/lib/server/runs/get-run";

const RETRY_MILLISECONDS = 3000;

/** Follows a run until it ends. Each event carries the whole run, so a gap in the stream loses nothing. */
export function useLiveRun(first: RunView): { run: RunView; connected: boolean } {
  const [run, setRun] = useState(first);
  const [connected, setConnected] = useState(true);
  const url = run.endedAt ? null : `/api/projects/${run.projectId}/runs/${run.id}/events`;

  useEffect(() => {
    if (!url) return;
    let source: EventSource;
    let retry: ReturnType<typeof setTimeout>;
    const connect = () => {
      let heard = false;
      source = new EventSource(url);
      source.onmessage = (event) => {
        heard = true;
        setConnected(true);
        setRun(JSON.parse(event.data));
      };
      // The browser would give up for good after one answer that is an error, as from a server that is restarting.
      source.onerror = () => {
        source.close();
        setConnected(heard);
        retry = setTimeout(connect, heard ? 0 : RETRY_MILLISECONDS);
      };
    };
    connect();
    return () => {
      clearTimeout(retry);
      source.close();
    };
  }, [url]);

  return { run, connected };
}
