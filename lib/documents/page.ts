import type { Homography } from "./homography";
import type { Script } from "./scripts";

/** A file on this machine, known by the SHA-256 of its bytes. Its name is never given to the pipeline. */
export type DocumentFile = {
  hash: string;
  path: string;
  /** Set on a file that the server stores, whose OCR goes into its memory. */
  stored?: true;
  /** Set on a file that nothing learns from, so that its pages do not crowd the others out of memory. */
  heldOut?: true;
};

/** Fractions of the page's width and height, from its top left corner. */
export type Box = { x0: number; y0: number; x1: number; y1: number };

export type Word = Box & {
  text: string;
  /** From 0 to 1; always 1 in a text layer. */
  confidence: number;
  /** Indexes into `text` of the characters that OCR was unsure of, or beside which it may have dropped a letter or a space. */
  doubts?: number[];
  /** Set on a word with a line through it, which no longer counts. */
  struck?: true;
  /** Set on a word that lies sideways or upside down on the upright page: the degrees clockwise that stand it up. */
  turn?: number;
};

/** A tick box or radio button. `ink` is the share of its inside that is dark. */
export type Mark = Box & { ticked: boolean; ink: number };

/** Stands for a word in a script that OCR cannot read. */
export const UNREAD = "\ufffd";

/** A photo with its tilt and perspective taken out: its size in points, and the map from fractions of it to fractions of the photo. */
export type Straightening = { width: number; height: number; toDrawn: Homography };

export type Page = {
  /** Counted from 1. */
  number: number;
  /** In points, once upright. */
  width: number;
  height: number;
  /** Degrees clockwise that the page was turned by to stand upright, skew included. Boxes are on the upright page. */
  turn: number;
  /** Set where the page was straightened before it was turned. */
  straightening?: Straightening;
  readBy: "text-layer" | "ocr" | "nothing";
  /**
   * Set on a page that needs OCR and has not had it yet. A `rough` page has the words of a scanner's poor text layer,
   * and an `unread` one has none.
   */
  awaitsOcr?: "rough" | "unread";
  /** The share of such a page, from the top down, that OCR has read all the same. */
  ocrDepth?: number;
  /** How long reading it took, when it was first read. */
  milliseconds: number;
  /** Rows of words across the whole page, top to bottom, each left to right. */
  lines: Word[][];
  /**
   * The lines that a PDF draws or a scan shows, if any: each level (`y0 === y1`) or upright (`x0 === x1`), with pieces
   * that touch joined into one.
   */
  rules?: Box[];
  /** Text that is stamped across the page, such as "COPY". It is kept out of `lines`, where it would part other words. */
  watermarks?: string[];
  /** Sentences for a person about content that could not be read. Those about the whole file are on page 1. */
  leftOut?: string[];
  /** Set on a picture of paper, however it was read. */
  scanned?: true;
  /** The script of the words that are marked as unread, if any are. */
  unread?: Script;
  /** Only when read with `tickBoxes`. */
  marks?: Mark[];
};

/** A place on a page as `renderPage` draws it, whatever settings it was read with. */
export type Source = { page: number; box: Box };

/** What stands behind one predicted value. */
export type Evidence = {
  /** The chance, from 0 to 1, that the value is right. */
  confidence: number;
  /** Once it is calibrated: the confidence that it had before, and the least bound on errors under which it needs no review. */
  rawConfidence?: number;
  risk?: number;
  page: number | null;
  box: Box | null;
  by: "names" | "learned" | "model" | "rule";
  /** Short sentences for a person: why this value. */
  reasons?: string[];
  /** Short sentences for a person: why to doubt it, such as a failed check. */
  flags?: string[];
};
