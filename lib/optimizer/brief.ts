import { z } from "zod";

/** What a run is asked for. */
export const briefSchema = z.strictObject({
  optimizer: z.enum(["search"]).default("search"),
  /** The run stops once its tuning accuracy, from 0 to 1, reaches this. */
  target: z.number().min(0).max(1).default(1),
  /** Not counting iteration 0. */
  iterations: z.int().min(0).max(1000).default(50),
  minutes: z.number().positive().default(480),
  seed: z.int().default(1),
});
export type Brief = z.infer<typeof briefSchema>;
