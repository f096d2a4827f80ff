import { z } from "zod";

export const TABLE_DEFAULTS = { rowThreshold: 0.5, rowsAlike: 0.7, rowsPerDocument: 6 };

export const tableSettingsSchema = z
  .strictObject({
    rowThreshold: z.number().min(0.01).max(0.99).describe("How sure it must be that a line begins a row."),
    rowsAlike: z.number().min(0).max(1).describe("How far lines that look alike are judged together, from 0 to 1."),
    rowsPerDocument: z.int().min(2).max(100).describe("How many rows of each document the columns are learned from."),
  })
  .partial();
