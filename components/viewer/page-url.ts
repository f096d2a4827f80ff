/** Where the pages of a project's document are served. */
export const pagesUrlOf = (projectId: string, documentId: string): string =>
  `/api/projects/${projectId}/documents/${documentId}/pages`;

export const PAGE_WIDTHS = { thumbnail: 160, normal: 1400, zoomed: 2800 };

export const pageUrl = (pagesUrl: string, page: number, width = PAGE_WIDTHS.normal): string =>
  `${pagesUrl}/${page}?width=${width}`;
