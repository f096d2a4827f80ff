import { truncate } from "es-toolkit/compat";

export const shortened = (text: string, length: number): string => truncate(text, { length, omission: "…" });
