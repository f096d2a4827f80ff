import { z } from "zod";

/** The shares of wrong values that thresholds are worked out for. A bound between two of them counts as the lower. */
export const ERROR_BOUNDS = [0.001, 0.005, 0.01, 0.02, 0.03, 0.04, 0.05, 0.1, 0.2];
const DEFAULT_MAX_ERROR = 0.02;

const share = z.number().min(0).max(1);
export const maxErrorSchema = z
  .number()
  .min(ERROR_BOUNDS[0])
  .max(Math.max(...ERROR_BOUNDS));

export const reviewSettingsSchema = z
  .strictObject({
    maxError: maxErrorSchema.default(DEFAULT_MAX_ERROR).describe("The share of unreviewed values that may be wrong."),
    threshold: share.optional().describe("In its place: every value with less confidence than this goes to review."),
  })
  .describe("What goes to review. DocTune writes the project's own rule here when a config is downloaded.");
export type ReviewRule = z.infer<typeof reviewSettingsSchema>;

export const DEFAULT_RULE: ReviewRule = { maxError: DEFAULT_MAX_ERROR };

export const FIRST_THRESHOLD = 0.9;

/** For a config that names no rule, as those of the first release do not. */
export const FIRST_RULE: ReviewRule = { ...DEFAULT_RULE, threshold: FIRST_THRESHOLD };

/** A straight line from the log-odds of a raw confidence to those of being right. */
const lineSchema = z.strictObject({ slope: z.number().positive(), shift: z.number() });
export type Line = z.infer<typeof lineSchema>;

const calibratedFieldSchema = z.strictObject({
  lines: z.record(z.string(), lineSchema).describe("By what found the value: names, learned, model or rule."),
  thresholds: z
    .record(z.string(), share)
    .describe("By the share that may be wrong, the least confidence that needs no review."),
});

/** By the path of a value, a row or a list. It holds only numbers, so it quotes no document. */
export const calibrationSchema = z.record(z.string(), calibratedFieldSchema);
export type Calibration = z.infer<typeof calibrationSchema>;
