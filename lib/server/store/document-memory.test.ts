import { mkdir } from "node:fs/promises";
import { expect, it } from "vitest";
import { db } from "@/lib/server/db";
import { homePath } from "@/lib/server/home";
import { importFolder } from "@/lib/server/imports/import-folder";
import { operations } from "@/lib/server/operations";
import { systemActor } from "@/lib/server/permissions";
import { useDatabase } from "@/test/database";
import { writeTextPdf } from "@/test/text-pdf";
import { storedMemory } from "./document-memory";

useDatabase();

it("replaces a page that another version of the reader made", async () => {
  const { id: projectId } = await operations.createProject(systemActor, { name: "Reports" });
  await mkdir(homePath("in"), { recursive: true });
  await writeTextPdf(homePath("in"), [["Total 120.00"]]);
  await importFolder(homePath("in"), { projectId });
  const memory = storedMemory((await db().document.findFirstOrThrow()).id);
  const box = { x0: 0, y0: 0, x1: 1, y1: 1 };
  const add = (text: string) =>
    memory.addPages([
      { number: 1, readBy: "text-layer", turn: 0, regions: [{ type: "text", text, confidence: 1, box }] },
    ]);

  await add("Total 999.99");
  await db().knownPage.updateMany({ data: { readerVersion: 0 } });
  expect(await memory.pages()).toEqual([]);
  await add("Total 120.00");
  expect(await memory.pages()).toMatchObject([{ regions: [{ text: "Total 120.00" }] }]);
});
