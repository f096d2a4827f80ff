// Writes the SQL that takes a database from the last migration to prisma/schema: npm run migration -- add-something
import fs from "node:fs";
import { bindMigrationAwareSqlAdapterFactory } from "@prisma/driver-adapter-utils";
import * as engine from "@prisma/schema-engine-wasm/schema_engine_bg";

/** The schema that the migrations written so far add up to. */
const MIGRATED = "prisma/migrations/migrated.prisma";

async function difference(before, after) {
  const wasm = fs.readFileSync(new URL("schema_engine_bg.wasm", import.meta.resolve("@prisma/schema-engine-wasm")));
  const { instance } = await WebAssembly.instantiate(wasm, { "./schema_engine_bg.js": engine });
  engine.__wbg_set_wasm(instance.exports);
  instance.exports.__wbindgen_start();

  // The engine insists on a connection, though comparing two schemas reads nothing from it.
  const kind = { provider: "postgres", adapterName: "none" };
  const nothing = async () => {};
  const connection = {
    ...kind,
    queryRaw: async () => ({ columnNames: [], columnTypes: [], rows: [] }),
    executeRaw: async () => 0,
    executeScript: nothing,
    startTransaction: nothing,
    dispose: nothing,
  };
  const adapter = { ...kind, connect: async () => connection, connectToShadowDb: nothing };
  const schemas = await engine.SchemaEngine.new(
    { datamodels: [["schema.prisma", after]] },
    nothing,
    bindMigrationAwareSqlAdapterFactory(adapter),
  );
  const target = (content) =>
    content ? { tag: "schemaDatamodel", files: [{ path: "schema.prisma", content }] } : { tag: "empty" };
  const filters = { externalTables: [], externalEnums: [] };
  return (await schemas.diff({ from: target(before), to: target(after), script: true, exitCode: null, filters }))
    .stdout;
}

const schema = fs
  .readdirSync("prisma/schema")
  .map((file) => fs.readFileSync(`prisma/schema/${file}`, "utf8"))
  .join("\n");
const sql = await difference(fs.existsSync(MIGRATED) && fs.readFileSync(MIGRATED, "utf8"), schema);
const name = process.argv[2];

if (sql.startsWith("-- This is an empty migration")) {
  console.log("The migrations match the schema.");
} else if (!name) {
  console.error(`${sql}\nThe schema has changes with no migration. Write one: npm run migration -- NAME`);
  process.exitCode = 1;
} else {
  const folder = `prisma/migrations/${new Date().toISOString().replace(/\D/g, "").slice(0, 14)}_${name}`;
  fs.mkdirSync(folder, { recursive: true });
  fs.writeFileSync(`${folder}/migration.sql`, sql);
  fs.writeFileSync(MIGRATED, schema);
  console.log(`Wrote ${folder}/migration.sql`);
}
