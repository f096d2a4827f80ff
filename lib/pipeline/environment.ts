import type { DocumentFile } from "@/lib/documents/page";
import type { JsonObject } from "@/lib/values/json";
import type { Compute } from "./compute";

/** What the pipeline is handed to do its work with. */
export type Environment = { compute: Compute };

/** A document with its confirmed values. A field that is not confirmed has no key in `truth`. */
export type Labelled = { file: DocumentFile; truth: JsonObject };
