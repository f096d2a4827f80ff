import { randomBytes } from "node:crypto";
import { existsSync, linkSync, mkdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { homePath } from "./home";

export const randomToken = (): string => randomBytes(32).toString("base64url");

/** A random secret that is made on first use and kept in the home folder, for its owner's eyes only. */
export function keptSecret(name: string): string {
  const file = homePath(name);
  if (!existsSync(file)) {
    const draft = `${file}.${randomToken()}`;
    mkdirSync(homePath(), { recursive: true, mode: 0o700 });
    writeFileSync(draft, randomToken(), { mode: 0o600, flush: true });
    try {
      // Unlike a rename, a link never replaces the secret of a process that got there first.
      linkSync(draft, file);
    } catch (error) {
      if (!existsSync(file)) throw error;
    } finally {
      rmSync(draft);
    }
  }
  return readFileSync(file, "utf8");
}

/** Signs sessions. Machines that share a database must share it, through DOCTUNE_SECRET. */
export const installationSecret = (): string => process.env.DOCTUNE_SECRET || keptSecret("secret");
