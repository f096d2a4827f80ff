import { groupBy, sortBy } from "es-toolkit";
import type { Config } from "@/lib/config/config";
import { hashValue } from "@/lib/hash";
import { followValues } from "@/lib/labels/follow-values";
import type { LabelledDocument } from "@/lib/optimizer/measure";
import type { Schema } from "@/lib/schema/schema";
import type { Loaded } from "./intact";
import { loadSnapshot } from "./load-snapshot";

/** One split of a snapshot, ready to be measured on. */
export type Dataset = Loaded & {
  schema: Schema;
  /** Named and ordered by content, so that nothing measured on them depends on the database's ids. */
  documents: LabelledDocument[];
  /** The database's id of each of them. */
  documentIds: Map<string, string>;
};

/** Gives each document an id made of its hash. Copies of one file are numbered. */
function withContentIds<Document extends { hash: string; truth: unknown }>(documents: Document[]) {
  const copies = Object.values(groupBy(sortBy(documents, ["hash"]), ({ hash }) => `#${hash}`));
  return copies.flatMap((group) =>
    (group.length > 1 ? sortBy(group, [({ truth }) => hashValue(truth)]) : group).map((document, copy) => ({
      ...document,
      id: document.hash.slice(0, 12) + (copy > 0 ? `-${copy + 1}` : ""),
    })),
  );
}

export async function loadDatasets(snapshotId: string): Promise<{ eval: Dataset; test: Dataset }> {
  const { schema, documents, deletedDocuments } = await loadSnapshot(snapshotId);
  function datasetOf(split: "eval" | "test"): Dataset {
    const named = withContentIds(
      documents
        .filter((each) => each.split === split)
        .map((each) => ({ ...each, documentId: each.id, hash: each.file.hash })),
    );
    return {
      snapshotId,
      deletedDocuments,
      schema,
      documents: named.map(({ id, file, truth, segment }) => ({ id, file, truth, segment })),
      documentIds: new Map(named.map(({ id, documentId }) => [id, documentId])),
    };
  }
  return { eval: datasetOf("eval"), test: datasetOf("test") };
}

/** Documents with their truths in a config's own fields, which may be older than the snapshot's. */
export const inFieldsOf = <Document extends LabelledDocument>(
  { schema }: Config,
  { schema: from, documents }: { schema: Schema; documents: Document[] },
): Document[] =>
  documents.map((document) => ({
    ...document,
    truth: followValues({ from, to: schema }, { values: document.truth, details: {} }).values,
  }));
