import { useCall } from "@/components/use-call";

/** The quarter turn that stands a page upright. It is none until that is known, and for a document that cannot be read. */
export function usePageTurns(ids: { projectId: string; documentId: string }): (page: number) => number {
  const { data } = useCall("getPageTurns", ids, { revalidateIfStale: false, shouldRetryOnError: false });
  return (page) => data?.[page - 1] ?? 0;
}
