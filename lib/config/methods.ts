import { z } from "zod";

/** What the config, the editor and the optimizer know of a method. Its stage, in lib/pipeline, has the function that runs it. */
type Method = {
  /** How the editor and the reference describe it. */
  about: string;
  learns?: true;
  asksModel?: true;
  /** It reads the pages by itself: by what it learned, or else by the schema's names and general cues. */
  readsLocally?: true;
};

const methods = <Name extends string>(table: Record<Name, Method>) => table;

export const METHODS = {
  split: methods({
    cues: { about: "page numbers, paper size and running text", readsLocally: true },
    learned: { about: "those, weighed by the labels, and wording", readsLocally: true, learns: true },
    model: { about: "ask a model", asksModel: true },
    "every-page": { about: "cut at every page" },
    never: { about: "make no cuts" },
  }),
  classify: methods({
    names: { about: "look for each class's name and description", readsLocally: true },
    learned: { about: "use what was learned from the labels", readsLocally: true, learns: true },
    model: { about: "ask a model", asksModel: true },
  }),
  extract: methods({
    names: { about: "look beside the field's name on the page", readsLocally: true },
    learned: { about: "use what was learned from the labels", readsLocally: true, learns: true },
    cascade: { about: "learned, and a model for what is in doubt", readsLocally: true, learns: true, asksModel: true },
    model: { about: "always ask the model", asksModel: true },
    verified: {
      about: "ask it twice, from the images and from the text, and settle conflicts on the images",
      asksModel: true,
    },
    agentic: { about: "send the document agent to find it", asksModel: true },
  }),
};

export type MethodOf<Stage extends keyof typeof METHODS> = keyof (typeof METHODS)[Stage];

export function methodSchema<Name extends string>(table: Record<Name, Method>) {
  const names = Object.keys(table) as Name[];
  return z.enum(names).describe(names.map((name) => `${name}: ${table[name].about}.`).join(" "));
}

/** Whether a stage's method goes by names or cues alone, and so could learn from the labels. */
export function isUntrained(stage: keyof typeof METHODS, name: string): boolean {
  const { readsLocally, learns } = (METHODS[stage] as Record<string, Method>)[name];
  return Boolean(readsLocally && !learns);
}
