import { createReadStream } from "node:fs";
import { rm } from "node:fs/promises";
import { expect, it } from "vitest";
import { readSettingsSchema } from "@/lib/config/read-settings";
import { pageText } from "@/lib/documents/page-text";
import { useDatabase } from "@/test/database";
import { compute } from "./compute";
import { db } from "./db";
import { cacheDir } from "./home";
import { localFile, putFile } from "./storage";
import { removeUnusedFiles } from "./store/unused-files";

useDatabase();

const textOf = async (file, settings = {}) =>
  pageText((await compute().read({ file, settings: readSettingsSchema.parse(settings) }))[0]);
const store = async (path: string) => localFile((await putFile(createReadStream(path))).hash);

it("reads a stored scan once for all of a server's machines, and forgets it with the file", async () => {
  const file = await store("test/files/one-accent.jpg");
  expect(await textOf(file)).toContain("deposit");
  await db().$executeRaw`UPDATE "KnownReading" SET value = replace(value, 'deposit', 'remembered')`;
  // As on another machine, and with a setting that no thread has in hand.
  await rm(cacheDir(), { recursive: true });
  expect(await textOf(file, { reread: "scans" })).toContain("remembered");

  await removeUnusedFiles([file.hash]);
  expect(await db().knownReading.count()).toBe(0);
});

it("keeps nothing of a text layer, or of a file that is not stored", async () => {
  await textOf(await store("test/files/restricted.pdf"));
  await textOf({ hash: "0".repeat(64), path: "test/files/accents.jpg" });
  expect(await db().knownReading.count()).toBe(0);
});
