/** Opens the reviewer at a document, and perhaps at one place in its label. */
export function reviewUrl(projectId: string, documentId: string, place?: string | null): string {
  return `/projects/${projectId}/review?${new URLSearchParams({ document: documentId, ...(place && { place }) })}`;
}
