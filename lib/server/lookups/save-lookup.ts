import { z } from "zod";
import { DocTuneError } from "@/lib/errors";
import { checkSize, LONGEST_NAME } from "@/lib/exchange/import-limits";
import { LONGEST_CELL } from "@/lib/exchange/read-lookup-table";
import { placeSchema } from "@/lib/labels/label";
import { compute } from "@/lib/server/compute";
import { db, withLock } from "@/lib/server/db";
import { operation } from "@/lib/server/operation";
import { matchableFields } from "./list-lookups";
import { matchWaitingAgain } from "./match-waiting-again";

const MOST_LOOKUPS = 10;

const fileInput = z.object({ projectId: z.string(), fileName: z.string().max(LONGEST_NAME), base64: z.string() });

const nameSchema = z
  .string()
  .regex(/^[\p{L}\p{N}][\p{L}\p{N} _-]{0,49}$/u, "A look-up's name is up to 50 letters, digits, spaces, _ and -.");

function fileOf({ fileName: name, base64 }: z.infer<typeof fileInput>) {
  const bytes = Buffer.from(base64, "base64");
  checkSize("table.csv", bytes.length);
  return { name, bytes };
}

export const previewLookupTable = operation({
  input: fileInput,
  needs: "tune",
  run: (file) => compute().previewLookupTable(fileOf(file)),
});

/** Applies to documents that are read from now on. */
export const addLookup = operation({
  input: fileInput.extend({
    name: nameSchema,
    place: placeSchema,
    isOptional: z.boolean().default(false),
    idColumn: z.string().min(1).max(LONGEST_CELL),
    textColumn: z.string().min(1).max(LONGEST_CELL),
  }),
  needs: "tune",
  async run(input) {
    const { base64: _, ...settings } = input;
    const { projectId, name, place, idColumn, textColumn } = settings;
    if (!(await matchableFields(projectId)).some((field) => field.place === place))
      throw new DocTuneError("invalid", "Choose a field that holds a single value.");
    const { rows, count, skipped } = await compute().readLookupTable({ ...fileOf(input), idColumn, textColumn });
    await withLock(`look-ups of ${projectId}`, async (transaction) => {
      const others = await transaction.lookup.findMany({ where: { projectId }, select: { name: true } });
      if (others.some((other) => other.name === name))
        throw new DocTuneError(
          "conflict",
          "A look-up has this name already. Replace its table, or choose another name.",
        );
      if (others.length >= MOST_LOOKUPS)
        throw new DocTuneError("too-large", `A project has at most ${MOST_LOOKUPS} look-ups.`);
      await transaction.lookup.create({ data: { ...settings, rows, count }, select: { id: true } });
    });
    return { rows: count, skipped };
  },
});

/** The new file needs the same two columns. Documents that wait for a match are matched to it. */
export const replaceLookupTable = operation({
  input: fileInput.extend({ name: z.string().max(50) }),
  needs: "tune",
  async run(input) {
    const { projectId, name, fileName } = input;
    const select = { id: true, idColumn: true, textColumn: true };
    const lookup = await db().lookup.findFirst({ where: { projectId, name }, select });
    if (!lookup) throw new DocTuneError("not-found", "This project has no look-up of this name.");
    const { id, ...columns } = lookup;
    const { rows, count, skipped } = await compute().readLookupTable({ ...fileOf(input), ...columns });
    await db().lookup.updateMany({ where: { id }, data: { fileName, rows, count, version: { increment: 1 } } });
    await matchWaitingAgain(projectId, name);
    return { rows: count, skipped };
  },
});

/** Results keep the ids that they have. Documents no longer wait for a match. */
export const removeLookup = operation({
  input: z.object({ projectId: z.string(), name: z.string().max(50) }),
  needs: "tune",
  audit: { kind: "deletion", action: "Removed a look-up table" },
  async run({ projectId, name }) {
    await db().lookup.deleteMany({ where: { projectId, name } });
    await matchWaitingAgain(projectId, name);
  },
});
