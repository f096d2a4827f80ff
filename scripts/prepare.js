// Builds everything that a package holds. npm runs it before packing, and when installing from git.
import fs from "node:fs";
import path from "node:path";
import { ensureCode, ensureWebApp, ROOT } from "../bin/build.js";

await ensureCode();
await ensureWebApp();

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
