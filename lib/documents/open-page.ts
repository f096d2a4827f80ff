// What a file offers once it is open, whatever its format.
import type { Size } from "./geometry";
import type { Box, Page, Word } from "./page";
import type { Raster } from "./raster";

/** Words as a reader found them: in the order written, in points on the page as it is drawn. */
export type RawPage = {
  words: Word[];
  /** The quarter turn clockwise, in degrees, that makes most of them stand upright. */
  turn: number;
  /** Whether they come from a picture of paper, which may lie askew. */
  scanned: boolean;
  /** How a photo was straightened for reading. Only the middles of its words' boxes are as it is drawn. */
  straightening?: Page["straightening"];
  unread?: Page["unread"];
  rules?: Box[];
  watermarks?: string[];
  /** Those of the words whose font seems to give other letters than it draws. */
  garbled?: Word[];
};

export type DocumentType = "pdf" | "jpeg" | "png" | "webp" | "tiff" | "heic" | "question";

/** One page of a PDF or an image file. Its size is in points. */
export type OpenPage = Size & {
  /** The pixels to a point of an image file: drawing it larger shows nothing more. */
  ownScale?: number;
  /** The same of a PDF's page that is nothing but a scan. */
  scanScale?(): number | undefined;
  textLayer(): RawPage;
  /** The share of the page that pictures cover. */
  pictureShare(): number;
  /** Where a PDF's pictures lie, in points. */
  pictures?(): Box[];
  /** Sentences for a person about what the file holds besides its pages. */
  leftOut?(): string[];
  /** Whether it seems to have letters drawn as shapes, which no text layer holds. */
  hasOutlinedText(): boolean;
  /** `scale` is in pixels to a point. */
  draw(scale: number, region: Box): Promise<Raster>;
  close(): void;
};

export type OpenDocument = { pages: number; openPage(number: number): Promise<OpenPage>; close(): void };
