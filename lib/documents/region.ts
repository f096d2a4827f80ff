import type { Box, Page } from "./page";

export type RegionType = "heading" | "text" | "table" | "formula" | "figure" | "caption" | "margin";

/** One block of a page. A `margin` is a page number or a running header or footer. */
export type Region = {
  type: RegionType;
  box: Box;
  text: string;
  /** From 0 to 1: the mean of its words'. */
  confidence: number;
  /** A table's rows, all of one length. */
  cells?: string[][];
  /** Set where a model transcribed it. */
  markdown?: string;
};

/** A page's regions in reading order, with boxes on the page as it is drawn. */
export type PageLayout = Pick<Page, "number" | "readBy" | "turn" | "unread"> & { regions: Region[] };

/** Text with less confidence than this is worth reading again. */
export const DOUBTFUL = 0.75;

/** Follows each character of a word that is struck out, so that a region's text shows it wherever it goes. */
export const STROKE = "\u0336";
