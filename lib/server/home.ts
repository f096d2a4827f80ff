import { homedir } from "node:os";
import path from "node:path";

/** A path in the one folder that holds DocTune's state. */
export const homePath = (...parts: string[]): string =>
  path.resolve(/* turbopackIgnore: true */ process.env.DOCTUNE_HOME || path.join(homedir(), ".doctune"), ...parts);

/** Holds only what can be worked out again, such as the words read from a page. */
export const cacheDir = (): string => homePath("cache");

/** A path among DocTune's own files. Bundling moves modules, so bin/doctune.js says where those files are. */
export const installedPath = (...parts: string[]): string =>
  path.resolve(/* turbopackIgnore: true */ process.env.DOCTUNE_ROOT ?? ".", ...parts);

export const documentSkillsFolder = (): string => installedPath("skills", "document");
