import { mapValues, omit } from "es-toolkit";
import { afterEach, expect, it, vi } from "vitest";
import { loadGraph } from "@/lib/documents/ocr/graphs";
import shipped from "@/lib/documents/ocr/graphs.json";
import { rewriteGraphs } from "@/scripts/rewrite-graphs/rewrite-graphs";

afterEach(() => vi.restoreAllMocks());

it("ships the graphs that the script makes of the installed networks", async () => {
  // Compressed bytes may differ between versions of Node.
  const checksums = ({ graphs }) => mapValues(graphs, (graph) => omit(graph, ["model"]));
  expect(checksums(await rewriteGraphs())).toEqual(checksums(shipped));
});

it("refuses weights other than those that a graph was made for", async () => {
  vi.spyOn(shipped.graphs.detector.weights, "file", "get").mockReturnValue(shipped.graphs.recognizer.weights.file);
  await expect(loadGraph("detector")).rejects.toThrow(/damaged or of another version/);
});
