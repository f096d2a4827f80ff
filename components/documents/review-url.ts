import { isNil, omitBy } from "es-toolkit";

/**
 * Opens the reviewer at a document, and perhaps at one place in its label. With `list`, the query of a filtered list
 * of documents, it goes on through that list and not through the queue.
 */
export function reviewUrl(projectId: string, document: string, place?: string | null, list?: string): string {
  return `/projects/${projectId}/review?${new URLSearchParams(omitBy({ document, place, list }, isNil) as Record<string, string>)}`;
}
