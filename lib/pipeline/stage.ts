import type { Config } from "@/lib/config/config";
import type { LearnedPart } from "@/lib/config/settings";
import type { Evidence } from "@/lib/documents/page";
import type { Environment, Labelled, StageRequest } from "./environment";
import type { LearnedResult } from "./learned-file";
import type { Part } from "./part";
import type { ClassFinding, Effort, Fields } from "./prediction";

export type FitRequest = {
  config: Config;
  /** Only those that can be read, in a fixed order. */
  documents: Labelled[];
  environment: Environment;
  /** Keeps a learned file, and gives the config's reference to it. */
  keep(result: LearnedResult): LearnedPart;
};

/** A document or one of its sections, with what the stages so far have found. */
export type Piece = {
  part: Part;
  /** Of the whole document. It is 0 until the document has been read. */
  pageCount: number;
  /** The evidence for a section's ends. */
  cut?: Evidence;
  class?: ClassFinding;
  fields?: Fields;
};

export type Stage = {
  /** Learns what the config asks this stage to learn. */
  fit(request: FitRequest): Promise<Partial<Config["learned"]>>;
  /** Gives the piece back with what was found, or the pieces that it is cut into. */
  run(request: StageRequest, piece: Piece): Promise<Effort & { pieces: Piece[] }>;
};
