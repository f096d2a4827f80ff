// What must hold for any schema, whatever its fields are called. Each module's own tests have more, on fixed schemas.
import fc from "fast-check";
import { expect, test } from "vitest";
import { z } from "zod";
import { type Config, configSchema, startingConfig } from "@/lib/config/config";
import { diffConfigs } from "@/lib/config/diff";
import { patchConfig } from "@/lib/config/patch";
import { parseConfig, printConfig } from "@/lib/config/yaml";
import { DocTuneError } from "@/lib/errors";
import { fromJsonSchema } from "@/lib/schema/from-json-schema";
import { targetsOf } from "@/lib/schema/targets";
import { toJsonSchema } from "@/lib/schema/to-json-schema";
import { scoreDocument } from "@/lib/scoring/score-document";
import { tally } from "@/lib/scoring/tally";
import { isJsonObject } from "@/lib/values/json";
import { allowedBy, anySchema, valuesOf } from "./arbitraries";

const seeded = { seed: Number(process.env.DOCTUNE_SEED ?? 1), numRuns: 100 };

const labelled = anySchema.chain((schema) =>
  fc.record({ schema: fc.constant(schema), values: valuesOf(schema.fields), others: valuesOf(schema.fields) }),
);

test("a schema comes back the same from its JSON Schema", () => {
  fc.assert(
    fc.property(anySchema, (schema) => {
      expect(fromJsonSchema(JSON.parse(JSON.stringify(toJsonSchema(schema))))).toEqual(schema);
    }),
    seeded,
  );
});

function reversed(value) {
  if (Array.isArray(value)) return value.map(reversed).toReversed();
  if (!isJsonObject(value)) return value;
  return Object.fromEntries(Object.entries(value).map(([name, inner]) => [name, reversed(inner)]));
}

test("a score ignores the order of rows at every depth, and the truth scores in full", () => {
  fc.assert(
    fc.property(labelled, ({ schema, values, others }) => {
      const score = (truth, predicted) => scoreDocument({ schema, truth, values: predicted });
      const figures = ({ cells, rows }) => ({ right: tally(cells).right, cells: cells.length, rows });
      expect(figures(score(values, reversed(others)))).toEqual(figures(score(values, others)));
      expect(figures(score(reversed(values), others))).toEqual(figures(score(values, others)));
      expect(score(values, reversed(values)).cells.filter(({ outcome }) => outcome !== "right")).toEqual([]);
    }),
    seeded,
  );
});

const { version: _, schema: __, learned: ___, ...settings } = z.toJSONSchema(configSchema, { io: "input" }).properties;

/** A config after whichever of some random patches were valid. They range over every setting that there is. */
const edited = anySchema.chain((schema) => {
  const paths = targetsOf(schema).map(({ path }) => path);
  const start = startingConfig(schema);
  function apply(config: Config, patch): Config {
    try {
      return patchConfig(config, patch);
    } catch (error) {
      if (error instanceof DocTuneError) return config;
      throw error;
    }
  }
  return fc
    .array(allowedBy({ type: "object", properties: settings }, paths), { minLength: 10, maxLength: 20 })
    .map((patches) => ({ start, end: patches.reduce(apply, start) }));
});

/** The merge patch that turns one value into another. */
function patchBetween(before, after) {
  if (!isJsonObject(before) || !isJsonObject(after)) return after;
  return Object.fromEntries([
    ...Object.keys(before).map((name) => [name, null]),
    ...Object.entries(after).map(([name, inner]) => [name, patchBetween(before[name], inner)]),
  ]);
}

test("a config comes back the same from its YAML, and its patches can be undone and done again", () => {
  let changes = 0;
  fc.assert(
    fc.property(edited, ({ start, end }) => {
      // An extraction's YAML leaves out the stages that it does not have.
      expect(parseConfig(printConfig(end))).toEqual({ ...end, split: start.split, classify: start.classify });
      for (const [from, to] of [
        [start, end],
        [end, start],
      ]) {
        const { version: _, schema: __, learned: ___, ...patch } = patchBetween(from, to);
        expect(diffConfigs(patchConfig(from, patch), to)).toEqual([]);
      }
      changes += diffConfigs(start, end).length;
    }),
    { ...seeded, numRuns: 50 },
  );
  expect(changes).toBeGreaterThan(200);
});
