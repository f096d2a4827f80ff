import { z } from "zod";

/** A learned file has thousands of numbers, and a schema for each takes several times as long as parsing the file. */
const listOf = (isValid: (number: number) => boolean, what: string) =>
  z.custom<number[]>((list) => Array.isArray(list) && list.every(isValid), `Expected a list of ${what}`);

export const numbersSchema = listOf(Number.isFinite, "numbers");
export const int32sSchema = listOf((value) => value === (value | 0), "32-bit integers");
