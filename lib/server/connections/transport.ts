import type { SentFile } from "@/lib/server/processing/receive-files";
import type { DocumentResult } from "@/lib/server/store/results";
import type { JsonObject } from "@/lib/values/json";

/** A file or a message at a source. `version` is cheap to find, and changes whenever its content may have. */
export type Offer = {
  version: string;
  fetch(): Promise<SentFile & { reference: string; metadata?: JsonObject }>;
};

/** `id` is the same in every attempt. */
export type ResultEvent = { id: string; type: string; timestamp: string; data: DocumentResult };

/** Lists what it holds, a page at a time, and changes none of it. */
export type Source<Settings> = { list(settings: Settings): AsyncIterable<Offer[]> };

/** Sending one event twice must do no harm. */
export type Destination<Settings> = { send(settings: Settings, event: ResultEvent): Promise<void> };
