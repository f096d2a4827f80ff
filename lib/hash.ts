import { createHash } from "node:crypto";
import { serialize } from "ohash";

export const hashBytes = (bytes: Uint8Array | string): string => createHash("sha256").update(bytes).digest("hex");

/** Equal for equal values, whatever the order of their keys. */
export const hashValue = (value: unknown): string => hashBytes(serialize(value));
