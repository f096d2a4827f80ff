import { once } from "es-toolkit";
import { iso31662 } from "iso-3166/2.js";
import { rarityOf } from "@/lib/documents/english-words";
import type { TokenizedDoc } from "@/lib/learning/spans/tokenized-doc";
import { foldText } from "@/lib/values/text";
import { type Entity, runFrom, spanOver, wordSet } from "./entity";

const LANGUAGES = ["en", "de", "fr", "es", "it", "pt", "nl"];
/** Countries whose states and provinces are named in addresses and in law. Other subdivisions are mostly named like towns. */
const FEDERAL = new Set("US CA AU DE AT CH BE NL ES IT FR IN BR MX AR CN MY ZA NG AE".split(" "));
/** Names in use that the standards' lists lack. */
const OTHER_NAMES = {
  country: `USA, UK, UAE, PRC, United States of America, Great Britain, England, Scotland, Wales, Northern Ireland,
    England and Wales, Hong Kong, Macau, Korea, Holland, Czech Republic, Turkey, Russian Federation`,
  region: "Bavaria, Hesse, Saxony, Geneva, Zurich, Québec, Catalonia, Dubai, Abu Dhabi",
};
const LONGEST = 5;

const places = once(() => {
  const kinds = new Map<string, "country" | "region">();
  const firstWords = new Set<string>();
  const add = (name: string, kind: "country" | "region") => {
    kinds.set(foldText(name), kind);
    firstWords.add(foldText(name.trim().split(" ")[0]));
  };
  for (const { name, code, parent } of iso31662) {
    const own = name.replace(/ Sheng$| Shi$|,.*/, "");
    if (FEDERAL.has(parent) && (code.startsWith("US") || (rarityOf(own) ?? 9) > 2)) add(own, "region");
  }
  const letters = [..."ABCDEFGHIJKLMNOPQRSTUVWXYZ"];
  for (const language of LANGUAGES) {
    const names = new Intl.DisplayNames(language, { type: "region", fallback: "none" });
    for (const name of letters.flatMap((a) => letters.flatMap((b) => names.of(a + b) ?? [])))
      if (!kinds.has(foldText(name))) add(name.replace("&", "and"), "country");
  }
  for (const kind of ["country", "region"] as const) for (const name of OTHER_NAMES[kind].split(",")) add(name, kind);
  return { kinds, firstWords };
});

/** As in "Federal Republic of Germany". */
const FORMS_OF_STATE = wordSet("republic kingdom duchy principality federal people's peoples grand islamic socialist");

/** Countries, states and provinces. A country in its formal style is given both with that and without. */
export function placesIn(doc: TokenizedDoc): Entity[] {
  const { kinds, firstWords } = places();
  const { tokens } = doc;
  const found: Entity[] = [];
  for (let at = 0; at < tokens.length; at++) {
    const { term } = tokens[at];
    if (term.isLowerCase || !firstWords.has(term.folded)) continue;
    const run = runFrom(doc, tokens[at], LONGEST);
    const kindOf = () => kinds.get(run.map((token) => token.term.folded).join(""));
    while (run.length > 0 && (!kindOf() || !run[run.length - 1].term.isWord)) run.pop();
    const kind = kindOf();
    if (!kind) continue;
    const span = spanOver(doc, run);
    found.push({ ...span, kind });
    let first = at - 1;
    if (tokens[first]?.term.folded === "of") while (FORMS_OF_STATE.has(tokens[first - 1]?.term.folded)) first--;
    const isOnPage = tokens[first]?.phrase.line.page === tokens[span.last].phrase.line.page;
    if (first < at - 1 && isOnPage) found.push({ first, last: span.last, down: false, kind });
    if (span.last - at < LONGEST) at = span.last;
  }
  return found;
}
