// npm runs this before any dependency's install script. ONNX Runtime's would download GPU libraries that DocTune does
// not use, from outside the registry. Where that fails npm drops the whole package, and with it the default OCR.
// A package has no way to pass a setting to a dependency's script, so the script is emptied.
import fs from "node:fs";
import { createRequire } from "node:module";
import path from "node:path";

const { ONNXRUNTIME_NODE_INSTALL, npm_config_local_prefix: project = "." } = process.env;
const manifest = path.join(project, "package.json");
const projectUsesIt = fs.existsSync(manifest) && fs.readFileSync(manifest, "utf8").includes('"onnxruntime-node"');

const script = createRequire(import.meta.url)
  .resolve.paths("onnxruntime-node")
  .map((folder) => path.join(folder, "onnxruntime-node/script/install.js"))
  .find((file) => fs.existsSync(file));

if (script && !ONNXRUNTIME_NODE_INSTALL && !projectUsesIt) {
  // Removed first, since some package managers link each file to a store that other projects share.
  fs.rmSync(script);
  fs.writeFileSync(script, "// Emptied by DocTune, which runs on the CPU. Set ONNXRUNTIME_NODE_INSTALL to keep it.\n");
}
