import { availableParallelism, totalmem } from "node:os";

/** Each thread holds its own readers and caches, so past this many they cost more memory than they save time. */
export const THREADS = Math.min(availableParallelism(), 8);

const MEMORY_BYTES = Math.min(totalmem(), process.constrainedMemory() || Number.POSITIVE_INFINITY);

/** What one thread may keep: together they leave two thirds of the machine, or of its container, for the rest. */
export const CACHE_BYTES_A_THREAD = Math.min(2e9, MEMORY_BYTES / 3 / THREADS);
