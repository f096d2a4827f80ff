import { existsSync, readFileSync } from "node:fs";
import { homePath } from "@/lib/server/home";

/** Where `doctune serve` notes its address, for other commands that print links. */
export const addressFile = (): string => homePath("address");

/** Where people reach this installation. Links that are passed on begin with it. */
export function publicUrl(): string {
  const noted = () => (existsSync(addressFile()) ? readFileSync(addressFile(), "utf8") : "");
  return new URL(process.env.DOCTUNE_URL || noted() || "http://127.0.0.1:3000").origin;
}
