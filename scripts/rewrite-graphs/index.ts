import { writeFile } from "node:fs/promises";
import { rewriteGraphs } from "./rewrite-graphs";

await writeFile("lib/documents/ocr/graphs.json", `${JSON.stringify(await rewriteGraphs(), null, 2)}\n`);
