// Builds everything that a package holds. npm runs it before packing, and when installing from git.
import fs from "node:fs";
import path from "node:path";
import { ensureCode, ensureWebApp } from "../bin/build.js";
import { ROOT } from "../bin/steps.js";

const isTarball = ["pack", "publish"].includes(process.env.npm_command);
await ensureCode(isTarball ? { withTools: true } : {});
await ensureWebApp();

// ONNX Runtime goes into the package as plain files. As a dependency, its install script would download GPU libraries
// from outside the registry, and a package has no way to turn off a dependency's script. A git install is built on the
// machine that it is for, so only a tarball needs the other platforms' binaries.
const binaries = isTarball ? "bin" : `bin/napi-v6/${process.platform}/${process.arch}`;
const runtime = ["package.json", "README.md", "dist", binaries].map((part) => `doctune-onnxruntime/${part}`);
for (const part of [...runtime, "onnxruntime-common"]) {
  const source = path.join(ROOT, "node_modules", part);
  // It has no binaries for some platforms, where Tesseract still reads.
  if (fs.existsSync(source)) fs.cpSync(source, path.join(ROOT, "dist/node_modules", part), { recursive: true });
}

// Next.js imports each external package through a link with a hashed name, and npm leaves links out of a package.
const entriesOf = (folder) => fs.readdirSync(path.join(ROOT, folder), { recursive: true, withFileTypes: true });
const links = fs
  .readdirSync(path.join(ROOT, ".next/node_modules"))
  .flatMap((name) => (name.startsWith("@") ? fs.readdirSync(path.join(ROOT, ".next/node_modules", name)) : name));
for (const entry of entriesOf(".next/server").filter((each) => each.isFile() && each.name.endsWith(".js"))) {
  const file = path.join(entry.parentPath, entry.name);
  const code = fs.readFileSync(file, "utf8");
  fs.writeFileSync(
    file,
    links.reduce((text, link) => text.replaceAll(link, link.replace(/-[0-9a-f]{16}$/, "")), code),
  );
}
