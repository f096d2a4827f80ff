// npm runs this before any dependency's install script. ONNX Runtime's would download GPU libraries that DocTune does
// not use, from outside the registry. Where that fails npm drops the whole package, and with it the default OCR.
// A package has no way to pass a setting to a dependency's script, so the script is emptied. DocTune installs the
// runtime under a name of its own, so no other package's copy is touched.
import fs from "node:fs";
import { createRequire } from "node:module";
import path from "node:path";

const script = createRequire(import.meta.url)
  .resolve.paths("doctune-onnxruntime")
  .map((folder) => path.join(folder, "doctune-onnxruntime/script/install.js"))
  .find((file) => fs.existsSync(file));

if (script) {
  // Removed first, since some package managers link each file to a store that other projects share.
  fs.rmSync(script);
  fs.writeFileSync(script, "// Emptied by DocTune, which runs on the CPU.\n");
}
