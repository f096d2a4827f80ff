import pg from "pg";

type Link = { column: string; table: string; to: string; owns: boolean; required: boolean };
export type Table = { name: string; columns: string[]; types: string[]; serial: string | null; links: Link[] };

/** What only means something to processes that are running now. */
const PASSING = ["_prisma_migrations", "Session", "Verification", "Link", "EndpointCall", "LooseFile", "DocumentLease"];

/** Neither ways in and out nor the right to spend travel with a project. */
const NOT_A_PROJECTS_OWN = ["Member", "ApiKey", "ModelAccess", "Connection", "Arrival", "Delivery"];

export const quoted = pg.escapeIdentifier;

/** The tables as Postgres itself describes them, so that a new one is backed up unasked. Each follows those it links to. */
export async function tablesInOrder(client: pg.Client): Promise<Table[]> {
  const { rows } = await client.query<Table>(
    `SELECT c.relname AS name,
       array_agg(a.attname::text ORDER BY a.attnum) FILTER (WHERE NOT s.serial) AS columns,
       array_agg(format_type(a.atttypid, a.atttypmod) ORDER BY a.attnum) FILTER (WHERE NOT s.serial) AS types,
       max(a.attname::text) FILTER (WHERE s.serial) AS serial,
       (SELECT coalesce(json_agg(json_build_object('column', f.attname, 'table', r.relname, 'to', t.attname, 'owns', k.confdeltype = 'c', 'required', f.attnotnull)), '[]')
        FROM pg_constraint k
        JOIN pg_class r ON r.oid = k.confrelid
        JOIN pg_attribute f ON f.attrelid = k.conrelid AND f.attnum = k.conkey[1]
        JOIN pg_attribute t ON t.attrelid = k.confrelid AND t.attnum = k.confkey[1]
        WHERE k.conrelid = c.oid AND k.contype = 'f') AS links
     FROM pg_class c
     JOIN pg_attribute a ON a.attrelid = c.oid AND a.attnum > 0 AND NOT a.attisdropped,
     LATERAL (SELECT pg_get_serial_sequence(c.oid::regclass::text, a.attname) IS NOT NULL AS serial) s
     WHERE c.relkind = 'r' AND c.relnamespace = current_schema()::regnamespace AND c.relname <> ALL($1)
     GROUP BY c.oid, c.relname ORDER BY c.relname`,
    [PASSING],
  );
  const ordered = new Set<Table>();
  function visit(table: Table) {
    for (const other of rows) {
      if (other !== table && !ordered.has(other) && table.links.some((link) => link.table === other.name)) visit(other);
    }
    ordered.add(table);
  }
  rows.forEach(visit);
  return [...ordered];
}

/** For each table that a backup of one project, or else of everything, takes from, the SQL condition for its rows. */
export function rowsOfBackup(tables: Table[], projectId: string | null): Map<string, string> {
  if (!projectId) return new Map(tables.map(({ name }) => [name, "TRUE"]));
  const conditions = new Map([["Project", `id = ${pg.escapeLiteral(projectId)}`]]);
  for (const { name, links } of tables.filter(({ name }) => !NOT_A_PROJECTS_OWN.includes(name))) {
    const owners = links.filter((link) => link.owns && conditions.has(link.table));
    if (owners.length === 0) continue;
    const sure = owners.find(({ required }) => required);
    const owned = (sure ? [sure] : owners).map(
      ({ column, table, to }) =>
        `${quoted(column)} IN (SELECT ${quoted(to)} FROM ${quoted(table)} WHERE ${conditions.get(table)})`,
    );
    conditions.set(name, `(${owned.join(" OR ")})`);
  }
  return conditions;
}
