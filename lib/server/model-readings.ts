import type { SharedReadings } from "@/lib/documents/read-cache";
import { db } from "./db";
import { log } from "./log";

const exchange: SharedReadings = async ({ hash, key, value }) => {
  if (value === undefined) return (await db().knownReading.findUnique({ where: { hash_key: { hash, key } } }))?.value;
  await db().knownReading.createMany({ data: { hash, key, value }, skipDuplicates: true });
  return value;
};

/** The words that OCR found, in Postgres. While that is out of reach, a page is simply read again. */
export const storedReadings: SharedReadings = (request) =>
  exchange(request).catch((err) => void log.warn({ err }, "A page's OCR could not be shared"));
