import { sumBy } from "es-toolkit";
import type { Config } from "@/lib/config/config";
import { settingsFor } from "@/lib/config/extract-settings";
import type { LearnerSettings } from "@/lib/config/learner-settings";
import type { ConfigPatch } from "@/lib/config/patch";
import type { ReadSettings } from "@/lib/config/read-settings";
import type { Evidence, Page } from "@/lib/documents/page";
import type { FoldedDocument, Result } from "@/lib/optimizer/measure";
import type { Tuning } from "@/lib/optimizer/tuning";
import { belongsTo, type Target, targetsOf } from "@/lib/schema/targets";
import type { Cell } from "@/lib/scoring/score";

/** An edit worth measuring, with the reason to think so. */
export type Hypothesis = {
  /** The same for the same idea, whatever the errors that prompted it. */
  key: string;
  /** The edit, in a few words. */
  title: string;
  /** What was seen, and why the edit should help. */
  reason: string;
  patch: ConfigPatch;
  /** About how many errors it could mend. The most promising hypothesis is tried first. */
  promise: number;
  /** See `decide`. */
  evidence?: number;
  /** A cheap trial of an edit that is slow to measure. If it fails, the edit is passed over. */
  probe?: () => Promise<boolean>;
};

/** A cell of the best config's out-of-fold predictions. */
export type Observation = Cell & { document: FoldedDocument; evidence?: Evidence };

/** How the best config so far fares. */
export type Diagnosis = {
  config: Config;
  documents: FoldedDocument[];
  /** In the order of `documents`. */
  results: Result[];
  cells: Observation[];
  errors: Observation[];
  /** A document as that config reads it, or as it would with these settings changed. */
  pagesOf: (document: FoldedDocument, changed?: Partial<ReadSettings>) => Promise<Page[]>;
};

/** The same, narrowed to one learned target. */
export type FieldDiagnosis = Diagnosis & { target: Target; settings: LearnerSettings };

export function diagnose(tuning: Tuning, pagesOf: Diagnosis["pagesOf"]): Diagnosis {
  const { documents } = tuning.setting;
  const { results } = tuning.best.measurement;
  const cells = results.flatMap(({ cells, prediction }, index) =>
    cells.map((cell) => ({ ...cell, document: documents[index], evidence: prediction.details[cell.actualAt ?? ""] })),
  );
  const errors = cells.filter(({ outcome, weight }) => outcome !== "right" && weight > 0);
  return { config: tuning.best.iteration.config, documents, results, cells, errors, pagesOf };
}

/** The learned targets that have errors, worst first. */
export function failingFields(diagnosis: Diagnosis): FieldDiagnosis[] {
  const { config } = diagnosis;
  return targetsOf(config.schema)
    .flatMap((target) => {
      const { method, learner } = settingsFor(config.extract, target.path);
      const within = (cells: Observation[]) => cells.filter(({ field }) => belongsTo(field, target.path));
      const errors = within(diagnosis.errors);
      if (method === "names" || errors.length === 0) return [];
      return [{ ...diagnosis, target, settings: learner, cells: within(diagnosis.cells), errors }];
    })
    .sort((a, b) => sumBy(b.errors, ({ weight }) => weight) - sumBy(a.errors, ({ weight }) => weight));
}

/** A change to one field's learner, with the errors that it is meant to mend. */
export type Idea = {
  title: string;
  errors: Observation[];
  /** Completes "3 of 25 values …". */
  seen: string;
  because: string;
  learner: LearnerSettings;
  /** The share of such errors that it tends to mend. */
  odds: number;
};
