import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { fromJsonSchema } from "@/lib/schema/from-json-schema";
import { startingConfig } from "./config";
import { diffConfigs } from "./diff";
import { fieldPatch, patchConfig } from "./patch";
import { parseConfig, printConfig } from "./yaml";

const schema = fromJsonSchema({ properties: { total: { type: "number", "x-weight": 3 }, "a.b": { type: "string" } } });
const start = startingConfig(schema);

describe("a config", () => {
  it("comes back the same from its YAML, and an edit can be undone, whatever the text", () => {
    fc.assert(
      fc.property(fc.string({ unit: "binary" }), fc.constantFrom("total", "a\\.b"), (description, path) => {
        const edited = patchConfig(start, fieldPatch(path, { description, method: "learned" }));
        expect(parseConfig(printConfig(edited))).toEqual(edited);
        expect(patchConfig(edited, { extract: { fields: { [path]: null } } })).toEqual(start);
      }),
      { seed: 1 },
    );
  });

  it("differs from its parent only in what was edited", () => {
    expect(diffConfigs(start, patchConfig(start, fieldPatch("total", { method: "learned" })))).toEqual([
      { path: ["extract", "fields", "total", "method"], before: undefined, after: "learned" },
    ]);
  });

  it("carries no scoring rules, and cannot be patched into another schema", () => {
    expect(printConfig(start)).not.toContain("weight");
    expect(() => patchConfig(start, { schema: { fields: [] } })).toThrow('cannot change "schema"');
  });

  it("names what is wrong with it", () => {
    expect(() => patchConfig(start, fieldPatch("totl", {}))).toThrow(/totl.*total/);
    expect(() => parseConfig("read: [")).toThrow("not valid YAML");
    expect(() => parseConfig(printConfig(start).replace("version: 1", "version: 2"))).toThrow("Upgrade DocTune");
  });

  it("looks for tick boxes only where a field could be one", () => {
    expect(start.read.tickBoxes).toBe(false);
    expect(startingConfig(fromJsonSchema({ properties: { paid: { type: "boolean" } } })).read.tickBoxes).toBe(true);
  });
});
