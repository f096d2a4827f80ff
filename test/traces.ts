import { mkdir, readdir, readFile, rename, writeFile } from "node:fs/promises";
import path from "node:path";
import pg from "pg";
import { writeTextPdf } from "./text-pdf";

/** One tuning document alone has this in its name, its text and its labels. */
export const SECRET = "Zzyzxquor";

const VENDORS = ["Alder", "Birch", "Cedar", "Damson", "Elder", "Fir", "Gorse", "Hazel", "Ivy", "Juniper", "Kelp"];

export const orderLines = (vendor: string, index: number) => [
  `${vendor} Holdings`,
  "Purchase order",
  `Stamp K${73000 + index}`,
  `Code: Z${91000 - index}`,
];

/** Writes small orders that names alone cannot read and labels can. Returns the hash of the one with the secret. */
export async function writeSecretOrders(folder: string, { test = 2 } = {}): Promise<string> {
  const hashes: string[] = [];
  for (let index = 0; index < 8 + test; index++) {
    const vendor = index === 0 ? SECRET : VENDORS[index % VENDORS.length];
    const side = path.join(folder, index < 8 ? "eval" : "test");
    await mkdir(side, { recursive: true });
    const file = await writeTextPdf(side, [orderLines(vendor, index)]);
    await rename(file.path, path.join(side, `${vendor}-${index}.pdf`));
    const label = { vendor: `${vendor} Holdings`, code: `K${73000 + index}` };
    await writeFile(path.join(side, `${vendor}-${index}.json`), JSON.stringify(label));
    hashes.push(file.hash);
  }
  const properties = { vendor: { type: "string" }, code: { type: "string" } };
  await writeFile(path.join(folder, "schema.json"), JSON.stringify({ type: "object", properties }));
  return hashes[0];
}

/** Every table, the queues' too, that has the secret in any row. */
export async function tablesWithSecret(databaseUrl: string): Promise<string[]> {
  const client = new pg.Client(databaseUrl);
  await client.connect();
  try {
    const { rows } = await client.query(
      `SELECT format('%I.%I', schemaname, tablename) AS path, tablename AS name FROM pg_tables
       WHERE schemaname NOT IN ('pg_catalog', 'information_schema') ORDER BY tablename`,
    );
    const found: string[] = [];
    for (const { path, name } of rows) {
      if ((await client.query(`SELECT FROM ${path} t WHERE t::text ILIKE $1`, [`%${SECRET}%`])).rowCount)
        found.push(name);
    }
    return found;
  } finally {
    await client.end();
  }
}

/** Every file in a home folder, Postgres's aside, that has the secret in it or the document's hash in its path. */
export async function filesWithSecret(home: string, hash: string): Promise<string[]> {
  const found: string[] = [];
  for (const top of (await readdir(home)).filter((name) => name !== "postgres")) {
    for (const inner of await readdir(path.join(home, top), { recursive: true }).catch(() => [""])) {
      const name = path.join(top, inner);
      const text = await readFile(path.join(home, name), "latin1").catch(() => "");
      if (name.includes(hash) || text.toLowerCase().includes(SECRET.toLowerCase())) found.push(name);
    }
  }
  return found;
}
