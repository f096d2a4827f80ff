import { z } from "zod";

export const MIN_PASSWORD_LENGTH = 8;

export const newPassword = z
  .string()
  .min(MIN_PASSWORD_LENGTH, `A password needs at least ${MIN_PASSWORD_LENGTH} characters.`)
  .max(128, "A password can have at most 128 characters.");
