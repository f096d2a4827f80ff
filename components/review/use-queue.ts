import { uniq } from "es-toolkit";
import { useEffect, useRef, useState } from "react";
import { reviewUrl } from "@/components/documents/review-url";
import { useCall } from "@/components/use-call";
import { pagesUrlOf, pageUrl } from "@/components/viewer/page-url";
import type { Split } from "@/lib/labels/split";
import type { QueueReason } from "@/lib/review/teaching-order";
import { thisTab } from "./this-tab";
import { type Editors, usePassOver } from "./use-editors";

/** `isOffered` means that the queue chose it, and nobody asked for this very document. */
export type Stop = { id: string; reason?: QueueReason; place?: string; isOffered?: boolean };

/** The documents seen in this sitting and the one to offer next, which is fetched ahead so that it shows at once. */
export function useQueue(projectId: string, editors: Editors, split: Split, first?: Stop, list?: string) {
  // Null is the end of the queue.
  const [{ trail, at }, setPath] = useState<{ trail: (Stop | null)[]; at: number }>({ trail: [first ?? null], at: 0 });
  const current = trail[at];
  const rest =
    list !== undefined && current
      ? { filter: Object.fromEntries(new URLSearchParams(list)), after: current.id }
      : undefined;
  const { data: queue, mutate } = useCall(
    "getQueue",
    { projectId, split, list: rest, tab: thisTab() },
    { refreshInterval: 5000, keepPreviousData: true },
  );
  // Each redraft reorders the queue. What has been fetched stays next for as long as it is in the queue at all.
  const [fetchedId, setFetchedId] = useState<string>();
  function nextIn(known: typeof queue): Stop | undefined {
    const unseen = known?.next.filter(({ id }) => !trail.some((stop) => stop?.id === id));
    const offer = unseen?.find(({ id }) => id === fetchedId) ?? unseen?.[0];
    return trail[at + 1] ?? (offer && { ...offer, isOffered: list === undefined });
  }
  const next = nextIn(queue);

  const address = current ? reviewUrl(projectId, current.id, current.place, list) : `?split=${split}`;
  useEffect(() => history.replaceState(null, "", address), [address]);

  // Held, so that the browser keeps them in memory.
  const pictures = useRef<HTMLImageElement[]>([]);
  const nextId = next?.id;
  useEffect(() => {
    if (!nextId) return;
    setFetchedId(nextId);
    const editor = editors.of(nextId);
    editor.refresh().then(() => {
      const sources = Object.values(editor.getState().shown).map(({ source }) => source?.page ?? 1);
      pictures.current = uniq([1, ...sources])
        .slice(0, 4)
        .map((page) => Object.assign(new Image(), { src: pageUrl(pagesUrlOf(projectId, nextId), page) }));
    });
  }, [editors, projectId, nextId]);

  function moveTo(stops: (Stop | null)[], index: number) {
    // Whoever comes back to a document asks for that very one.
    setPath({
      trail: stops.map((stop) => (stop && stop === current ? { ...stop, isOffered: false } : stop)),
      at: index,
    });
    editors.flush().then(() => mutate());
  }

  async function goNext() {
    const stop = nextIn(queue ?? (await mutate())) ?? null;
    moveTo(trail[at + 1] ? trail : [...trail.slice(0, at + 1), stop], at + 1);
  }

  usePassOver(editors, current?.isOffered ? current.id : undefined, async () => {
    const stop = nextIn(await mutate()) ?? null;
    setPath((path) => (path.trail[path.at] === current ? { trail: [...trail.slice(0, at), stop], at } : path));
  });

  return {
    queue,
    current,
    hasNext: next !== undefined || queue === undefined,
    goNext: current ? goNext : undefined,
    goBack: at > 0 ? () => moveTo(trail, at - 1) : undefined,
    startOver: () => moveTo([queue?.next[0] ? { ...queue.next[0], isOffered: true } : null], 0),
  };
}
