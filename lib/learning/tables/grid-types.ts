import type { Span } from "@/lib/learning/spans/span";
import type { Line, Token, TokenizedDoc } from "@/lib/learning/spans/tokenized-doc";

/** A line of column headings. */
export type Heading = {
  line: GridLine;
  /** Its words, with those stacked on them in the lines above and below. */
  words: Token[];
  /** The same wherever these headings are repeated. */
  key: number;
};

export type GridLine = Line & {
  tokens: Token[];
  dates: Span[];
  numbers: Span[];
  /** The lines with the same sorts of thing in the same places, itself among them, and its place there. */
  peers: GridLine[];
  amongPeers: number;
  isHeading: boolean;
  /** The headings above that it stands under best, and how well, from 0 to 1. */
  heading: Heading | null;
  fit: number;
  /** The last headings above it, which may be those of a table within the table. */
  lastHeading: Heading | null;
};

/** What a document's layout shows of its tables before anything is learned. */
export type Grid = {
  doc: TokenizedDoc;
  lines: GridLine[];
  /** Each token's `SORT`. */
  sorts: Uint8Array;
  /** Edges this close, as a share of the page's width, are in line. */
  slack: number;
  /** What `oncePerIndex` has worked out. */
  memos: unknown[][];
};
