import type { JsonObject } from "@/lib/values/json";

/** What a file of labels says of one document. `line` is its first row, or its place in the file. */
export type LabelRecord = { document: string; line: number; values: JsonObject; segment?: string; problems: string[] };
