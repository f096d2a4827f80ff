import { readFileSync } from "node:fs";
import { describe, expect, it } from "vitest";
import { hashBytes } from "@/lib/hash";
import { findCuts } from "@/lib/learning/classes/splitter";
import { applyLearned } from "@/lib/learning/learn-target";
import { learn, pagesOf } from "@/test/typed-pages";
import { packetOf, TARGETS, textOf } from "@/test/version-1/examples";
import { splitterFile, targetFile } from "./learned-formats";

const fileOf = (bytes) => ({ hash: hashBytes(bytes), bytes });
const unseen = pagesOf(textOf(13));

describe("a file of version 1", () => {
  const frozen = (name) => fileOf(readFileSync(`test/version-1/learned/${name}.json`));

  // The confidences are the chances that the first release's rankers gave.
  it.each([
    ["field", "", 0.956],
    ["table", "/0/state", 0.979],
    ["choice", "", 0.692],
  ])("reads a %s as it did", (name, pointer, confidence) => {
    const { value, details } = applyLearned(targetFile.read(frozen(name)), unseen);
    expect(value).toEqual(TARGETS[name][1](13));
    expect(details[pointer].confidence).toBeCloseTo(confidence, 2);
  });

  it("reads a table as it did where a rule runs through a cell's text", () => {
    const rules = [{ x0: 12.5 / 120, x1: 12.5 / 120, y0: 0, y1: 1 }];
    const table = targetFile.read(frozen("table"));
    expect(applyLearned(table, [{ ...unseen[0], rules }])).toEqual(applyLearned(table, unseen));
  });

  it("splits as it did", () => {
    const cuts = findCuts(splitterFile.read(frozen("splitter")), pagesOf(packetOf(13).text));
    expect(cuts.map(({ chance }) => chance.toFixed(4))).toEqual(["0.0007", "0.9989"]);
  });
});

describe("a file of today", () => {
  const learned = (name) => {
    const [target, label] = TARGETS[name];
    return learn(
      target,
      [0, 1, 2, 3, 4, 5].map((n) => [textOf(n), label(n)]),
    );
  };
  const textIn = (name) => Buffer.from(targetFile.write(learned(name)).bytes).toString();

  it.each(Object.keys(TARGETS))("gives back the %s that was learned", (name) => {
    const model = learned(name);
    expect(applyLearned(targetFile.read(targetFile.write(model)), unseen)).toEqual(applyLearned(model, unseen));
  });

  it("names its features", () => {
    expect(Object.keys(JSON.parse(textIn("field")).learned.model.ranker)).toEqual(
      expect.arrayContaining(["caption", "opening.phrase"]),
    );
  });

  it.each([
    ['"opening.phrase"', '"opening.unheardOf"', /opening\.unheardOf/],
    ['"blankShare"', '"share"', /blankShare/],
    ['"version":2', '"version":3', /Upgrade DocTune/],
    ['{"version"', "<html>", /not JSON/],
  ])("is refused with %s changed to %s", (from, to, message) => {
    expect(() => targetFile.read(fileOf(Buffer.from(textIn("field").replace(from, to))))).toThrow(message);
  });

  it("is refused where the config needs another sort", () => {
    expect(() => splitterFile.read(targetFile.write(learned("field")))).toThrow("where the config needs a splitter");
  });
});
