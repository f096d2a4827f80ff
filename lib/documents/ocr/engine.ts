import type { ReadSettings } from "@/lib/config/read-settings";
import type { OcrExtent } from "@/lib/documents/ocr-extent";
import type { Word } from "@/lib/documents/page";
import type { Raster } from "@/lib/documents/raster";
import type { Script } from "@/lib/documents/scripts";
import type { Strip } from "./find-strips";

type EngineOptions = Pick<ReadSettings, "zoom" | "language"> & {
  /** Whether to look for the quarter turn that stands the picture upright. */
  orient: boolean;
  /** The lines of text in the picture, if they have been found already. */
  strips?: Strip[];
  /** How much of the upright picture is wanted. An engine may read more. */
  extent?: OcrExtent;
};

/** Gives the turn it made, in degrees clockwise, and words with boxes in pixels of the picture so turned. */
export type Engine = (
  raster: Raster,
  options: EngineOptions,
) => Promise<{ words: Word[]; turn: number; unread?: Script }>;
