import { z } from "zod";

export const MANIFEST = "doctune.json";

/** A backup is a ZIP of this, of `tables/<name>` in Postgres's COPY format, and of `files/<hash>`. */
export const manifestSchema = z.object({
  /** Of the database that it came from. They stand for the format's version. */
  migrations: z.array(z.string()),
  /** Set when it holds one project rather than an installation. */
  projectId: z.string().nullable(),
  /** Each with its columns, in an order in which they can be loaded. */
  tables: z.array(z.object({ name: z.string(), columns: z.array(z.string()), hash: z.string() })),
});
export type Manifest = z.infer<typeof manifestSchema>;
