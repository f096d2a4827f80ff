import { mapValues } from "es-toolkit";
import { type Naming, stemsIn } from "@/lib/learning/features/names";
import type { Sense } from "@/lib/learning/features/sense";
import { onceFor } from "@/lib/learning/once-for";
import type { EntityKind } from "@/lib/learning/spans/entities/entity";
import { CLAUSE_TOPICS } from "./clause-topics";
import type { Topic } from "./topic";
import { VALUE_TOPICS } from "./value-topics";

type Cue = Exclude<keyof Topic, "names" | "holds" | "roles">;
export type Cues = Pick<Topic, "holds" | "roles"> & Partial<Record<Cue, RegExp>>;

const cuesOf = onceFor(({ names: _, holds, roles, ...patterns }: Topic): Cues => {
  const compiled = mapValues(patterns, (pattern = "", cue) => {
    const source = `(?:${pattern.replaceAll("…", ".{0,160}?\\b")})`;
    if (cue === "after" || cue === "notAfter") return new RegExp(`^${source}`);
    // A cue that begins with a letter begins a word.
    const opening = `(?:(?<![a-zà-ÿ])|(?![a-zà-ÿ]))${source}`;
    return new RegExp(cue === "before" || cue === "notBefore" ? `${opening} ?$` : opening);
  });
  return { holds, roles, ...compiled };
});

/** Words of a field's name that do not change what it is about. */
const INCIDENTAL =
  stemsIn(`has have does include includes contains present clause provision name names contract agreement
  lease document initial base monthly annual total amount period date days months years list state number`);

const phrasesOf = onceFor(({ names }: Topic) => names.split(",").map(stemsIn));

/** A phrase fits best if it is the field's whole name, and less if the description has to make it up. */
function fitOf({ name, description }: Naming, phrase: string[]): number {
  const inName = phrase.filter((stem) => name.includes(stem)).length;
  const isWhole = name.every((stem) => phrase.includes(stem) || INCIDENTAL.includes(stem));
  if (inName === phrase.length) return isWhole ? 20 + inName : inName > 1 ? 10 + inName : 0;
  const isDescribed = phrase.every((stem) => name.includes(stem) || description.includes(stem));
  return isDescribed && phrase.length > 1 ? phrase.length + inName : 0;
}

function cuesAmong(topics: Topic[], naming: Naming): Cues | undefined {
  const fits = topics.map((topic) => Math.max(...phrasesOf(topic).map((phrase) => fitOf(naming, phrase))));
  const best = Math.max(...fits);
  return best > 0 ? cuesOf(topics[fits.indexOf(best)]) : undefined;
}

/** How documents word the value of a field so named, if that is known. */
export const valueCues = (naming: Naming): Cues | undefined => cuesAmong(VALUE_TOPICS, naming);

/** How documents word the clause that a question so named asks about, if that is known. */
export const clauseCues = (naming: Naming): Cues | undefined => cuesAmong(CLAUSE_TOPICS, naming);

const KINDS_HELD: Partial<Record<Sense["holds"], EntityKind[]>> = {
  party: ["organization", "person"],
  organization: ["organization"],
  address: ["address"],
  country: ["country"],
  region: ["region"],
  title: ["title"],
};

/** The entities that a field's name and description say its values are. */
export const expectedKinds = (sense: Sense): EntityKind[] => valueCues(sense)?.holds ?? KINDS_HELD[sense.holds] ?? [];
