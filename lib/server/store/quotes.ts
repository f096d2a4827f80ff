// A row about one document has a `documentId`, and Postgres deletes it with the document. A row about many, such as a
// run's log, outlives each of them and has to lose its quotes instead. The types here come from the database's schema,
// so a new table, text column or kind of entry does not compile until it says which it is.
import { isEqual, lowerFirst, omit, pick } from "es-toolkit";
import type { Prisma } from "@/lib/server/generated/client";
import type { Json } from "@/lib/values/json";
import type { Transaction } from "./projects";
import { REMOVED, type Redact } from "./redactor";
import type { StoredEntry } from "./run-journal";

type Table = Prisma.ModelName;
type Row<Name extends Table> = Prisma.TypeMap["model"][Name]["payload"]["scalars"];
type Where<Name extends Table> = Prisma.TypeMap["model"][Name]["operations"]["findMany"]["args"]["where"];
type KeysOf<Shape, Value> = { [Key in keyof Shape]: Shape[Key] extends Value ? Key : never }[keyof Shape];
type HoldsText<Shape> = {
  [Key in keyof Shape]: string extends Shape[Key] ? true : string[] extends Shape[Key] ? true : false;
};
type TextColumn<Name extends Table> = Exclude<KeysOf<HoldsText<Row<Name>>, true>, "id" | `${string}Id`>;

type GoesWithDocument = KeysOf<{ [Name in Table]: Row<Name> }, { documentId: string }> | "Document" | "CachedAnswer";
/** Cleared by `deleteDocuments` or `cleanJournals`, or with the stored file or the batch that they belong to. */
type ClearedElsewhere = "Import" | "ImportFile" | "Evaluation" | "RunEntry" | "RunMessage" | "KnownReading" | "Job";
type Accounts =
  "AuditEvent" | "TwoFactor" | "User" | "Member" | "Session" | "Account" | "Verification" | "Link" | "ApiKey";
type Settings = "Project" | "EarlierSchema" | "Skill" | "Endpoint" | "ModelAccess" | "Connection" | "Lookup";
type Bookkeeping =
  | "Snapshot"
  | "Batch"
  | "Charge"
  | "EndpointCall"
  | "LooseFile"
  | "Arrival"
  | "Delivery"
  | "DuplicateKey"
  | "Challenge";
type Lasting = Exclude<Table, GoesWithDocument | ClearedElsewhere | Accounts | Settings | Bookkeeping>;

/** `run` selects the runs that were tuned on a deleted document. */
type Scope = { projectId: string; run: Prisma.RunWhereInput };

type Rule<Name extends Table> = {
  key: (keyof Row<Name>)[];
  rows(scope: Scope): Where<Name>;
  /** False for what people wrote, and for what code reads. */
  mayQuote: Record<TextColumn<Name>, boolean>;
};

const RULES: { [Name in Lasting]: Rule<Name> } = {
  Run: { key: ["id"], rows: ({ run }) => run, mayQuote: { message: true, brief: false } },
  Iteration: {
    key: ["runId", "number"],
    rows: ({ run }) => ({ run }),
    mayQuote: { title: true, hypothesis: true, verdict: true, key: false },
  },
  Config: {
    key: ["id"],
    rows: ({ run }) => ({ iterations: { some: { run } } }),
    mayQuote: { reason: true, yaml: false, name: false, leftOut: false },
  },
  EvaluationRequest: {
    key: ["configId", "snapshotId"],
    rows: ({ projectId }) => ({ config: { projectId } }),
    mayQuote: { failure: true },
  },
  Question: {
    key: ["id"],
    rows: ({ projectId }) => ({ projectId, askerId: null }),
    mayQuote: { text: true, answer: false, place: false },
  },
  Approval: {
    key: ["projectId", "number"],
    rows: ({ projectId }) => ({ projectId }),
    mayQuote: { checks: true, note: false },
  },
};

/** Working memory quotes pages freely, so it is dropped. A run that has lost it goes on from its log. */
const ENTRY_FATES: Record<StoredEntry["kind"], "drop" | "redact" | "keep"> = {
  answer: "drop",
  thought: "drop",
  draft: "drop",
  advice: "drop",
  step: "redact",
  note: "redact",
  finish: "redact",
  stop: "redact",
  proposal: "redact",
  opening: "redact",
  openingTry: "redact",
  warning: "redact",
  notice: "redact",
  message: "keep",
  question: "keep",
  decision: "keep",
};

async function cleanJournals(transaction: Transaction, { run }: Scope, redact: Redact): Promise<void> {
  const fated = (fate: string) => ({
    run,
    kind: { in: Object.entries(ENTRY_FATES).flatMap(([kind, own]) => (own === fate ? kind : [])) },
  });
  await transaction.runMessage.deleteMany({ where: { run } });
  await transaction.runEntry.deleteMany({ where: fated("drop") });
  for (const row of await transaction.runEntry.findMany({ where: fated("redact") })) {
    const stored = JSON.parse(row.entry);
    const { kind, tool, problem } = stored;
    // Steps are counted, so they stay, without their words.
    const entry = JSON.stringify(
      kind === "step" ? { kind, tool, input: "", problem: problem && REMOVED } : redact(stored),
    );
    if (entry !== row.entry) await transaction.runEntry.updateMany({ where: { id: row.id }, data: { entry } });
  }
}

type AnyTable = {
  findMany(query: object): Promise<Record<string, Json>[]>;
  updateMany(query: object): Promise<unknown>;
};

/** Cleans the runs on these snapshots, and all else in the project that a program wrote. What people wrote stays. */
export async function removeQuotes(
  transaction: Transaction,
  { projectId, snapshotIds, redact }: { projectId: string; snapshotIds: string[]; redact: Redact },
): Promise<void> {
  const scope = { projectId, run: { snapshotId: { in: snapshotIds } } };
  await cleanJournals(transaction, scope, redact);
  for (const [name, { key, rows, mayQuote }] of Object.entries(RULES)) {
    const table = transaction[lowerFirst(name) as Uncapitalize<Lasting>] as unknown as AnyTable;
    const select = { ...mayQuote, ...Object.fromEntries(key.map((column) => [column, true])) };
    for (const row of await table.findMany({ where: rows(scope), select })) {
      const words = omit(row, key);
      const data = redact(words);
      if (!isEqual(data, words)) await table.updateMany({ where: pick(row, key), data });
    }
  }
  await transaction.run.updateMany({ where: scope.run, data: { revision: { increment: 1 } } });
}
