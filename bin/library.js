// The package's main module. It loads nothing more until it is used, so that `require` can take it too.
import { builtFile } from "./build.js";

let library;

export async function loadConfig(source, options) {
  library ??= builtFile("dist/library.js").then((url) => import(url));
  return (await library).loadConfig(source, options);
}

export const isDocTuneError = (error) => error instanceof Error && error.name === "DocTuneError";
