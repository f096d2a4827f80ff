import { once, uniq, words } from "es-toolkit";
import { LRUCache } from "lru-cache";
import { rarityOf } from "@/lib/documents/english-words";
import { indexBy } from "@/lib/learning/index-by";
import { foldText } from "@/lib/values/text";
import { AMOUNTS } from "./amounts";
import { COLUMNS } from "./columns";
import { PARTIES } from "./parties";
import { REFERENCES } from "./references";

/** What words of captions and of fields' names mean. Learned files hold these names, so renaming one needs a migration. */
export const CONCEPTS = { ...AMOUNTS, ...REFERENCES, ...PARTIES, ...COLUMNS };
export type Concept = keyof typeof CONCEPTS;

export const isParty = (concept: Concept): boolean => ["party", "issuer"].includes(CONCEPTS[concept].sort ?? "");

/** A word as the lexicon lists it: folded, and without accents on Latin letters. */
export const plainWord = (text: string): string =>
  /^[#%№]\W*$/.test(text)
    ? text[0].replace("№", "#")
    : foldText(text.replace(/^n[°º]/i, "no"))
        .normalize("NFD")
        .replace(/(?<=[a-z])\p{M}+/gu, "")
        .normalize("NFC");

const LONGEST_PHRASE = 3;
const oneLetterLess = (word: string) => [...word].map((_, at) => word.slice(0, at) + word.slice(at + 1));
const SHORTEST_MENDED = 5;

function indexOf(lists: ("english" | "others")[]) {
  const listed = Object.entries(CONCEPTS).flatMap(([concept, entry]) =>
    lists
      .flatMap((list) => entry[list]?.match(/\S+/g) ?? [])
      .map((phrase) => ({ concept: concept as Concept, key: phrase.split("_").map(plainWord).join(" ") })),
  );
  // OCR loses spaces, and languages differ on which compounds have one.
  const byKey = indexBy(listed, ({ key }) => uniq([key, key.replaceAll(" ", "")]));
  const concepts = new Map([...byKey].map(([key, found]) => [key, uniq(found.map(({ concept }) => concept))]));
  const long = [...concepts.keys()].filter((key) => /^[a-z]+$/.test(key) && key.length >= SHORTEST_MENDED);
  const openers = new Set(listed.flatMap(({ key }) => (key.includes(" ") ? key.split(" ")[0] : [])));
  return { concepts, openers, slips: indexBy(long, (key) => [key, ...oneLetterLess(key)]) };
}

const [english, every] = [once(() => indexOf(["english"])), once(() => indexOf(["english", "others"]))];

function listed({ concepts }: ReturnType<typeof indexOf>, key: string): Concept[] | undefined {
  const singular = () => concepts.get(key.replace(/(?<=...)s$/, "")) ?? concepts.get(key.replace(/(?<=...)e[sn]$/, ""));
  return concepts.get(key) ?? singular();
}

const UNSPACED = /[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Hangul}]/u;
/** Short words that end or begin many a compound. */
const AFFIXES = new Set([
  "nr",
  "no",
  "id",
  "tax",
  "vat",
  "gst",
  "ust",
  "btw",
  "tva",
  "iva",
  "tel",
  "due",
  "net",
  "sub",
]);

/** The listed words inside a compound such as “Rechnungsdatum” or “请求金额”, if they make up most of it. */
function withinCompound(word: string): Concept[] {
  const isUnspaced = UNSPACED.test(word);
  const found: Concept[] = [];
  let covered = 0;
  for (let at = 0; at < word.length; at++) {
    for (let end = Math.min(word.length, at + 20); end > at; end--) {
      const part = word.slice(at, end);
      const isEnough = isUnspaced || part.length >= 4 || (AFFIXES.has(part) && (at === 0 || end === word.length));
      const concepts = isEnough && every().concepts.get(part);
      if (!concepts) continue;
      found.push(...concepts);
      covered += part.length;
      at = end - 1;
      break;
    }
  }
  return isUnspaced || covered >= Math.min(0.7 * word.length, 7) ? uniq(found) : [];
}

const known = new LRUCache<string, Concept[]>({ max: 50_000 });
const LONGEST_WORD = 40;

function conceptsOfWord(word: string, isEnglish: boolean): Concept[] {
  const key = `${isEnglish} ${word}`;
  let concepts = known.get(key);
  if (!concepts) {
    const isWord = word.length <= 2 || rarityOf(word) !== undefined;
    concepts = listed(isEnglish && isWord && /^[a-z]*$/.test(word) ? english() : every(), word);
    if (!concepts && (!isWord || UNSPACED.test(word)) && word.length <= LONGEST_WORD) {
      const slips = word.length >= SHORTEST_MENDED ? [word, ...oneLetterLess(word)] : [];
      const mended = slips.flatMap((slip) => every().slips.get(slip) ?? []).find((near) => near[0] === word[0]);
      concepts = withinCompound(word);
      if (mended && concepts.length < 2) concepts = every().concepts.get(mended);
    }
    concepts ??= [];
    known.set(key, concepts);
  }
  return concepts;
}

/** A word, or a phrase of `length` words, with what it means. */
export type Unit = { at: number; length: number; concepts: Concept[] };

/** Cuts a run of plain words into the longest phrases that the lexicon has, and single words. */
export function unitsIn(run: string[], isEnglish: boolean): Unit[] {
  const units: Unit[] = [];
  for (let at = 0; at < run.length; at += units[units.length - 1].length) {
    let unit: Unit | undefined;
    // Characters of a script without spaces are often set apart, as in “合 計”.
    const isApart = run[at].length === 1 && UNSPACED.test(run[at]);
    const longest = isApart || every().openers.has(run[at]) ? Math.min(LONGEST_PHRASE, run.length - at) : 1;
    for (let length = longest; length > 1 && !unit; length--) {
      const concepts = listed(every(), run.slice(at, at + length).join(isApart ? "" : " "));
      if (concepts) unit = { at, length, concepts };
    }
    units.push(unit ?? { at, length: 1, concepts: conceptsOfWord(run[at], isEnglish) });
  }
  return units;
}

/** Whether enough of some plain words are English. Names and codes count against that, so it takes few. */
export function isEnglishText(run: string[]): boolean {
  const long = run.filter((word) => /^\p{L}{4,}$/u.test(word));
  const isForeign = (word: string) =>
    every().concepts.has(word) && rarityOf(word) === undefined && !english().concepts.has(word);
  const common = long.filter((word) => (rarityOf(word) ?? 9) <= 1).length;
  return common >= 3 * long.filter(isForeign).length;
}

/** The plain words of a name or a sentence, however it is cased. */
const plainWordsOf = (text: string): string[] => words(text).map(plainWord).filter(Boolean);

/** What the words of a name, a heading or a sentence mean, in their order. */
export function conceptsIn(text: string): Concept[] {
  const run = plainWordsOf(text);
  return uniq(unitsIn(run, isEnglishText(run)).flatMap(({ concepts }) => concepts));
}
