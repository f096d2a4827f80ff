import { readFileSync } from "node:fs";
import { once } from "es-toolkit";
import { rarityOf } from "@/lib/documents/english-words";
import { packageFile } from "@/lib/documents/package-file";
import type { Term } from "@/lib/learning/spans/terms";
import { remember, type Token, type TokenizedDoc } from "@/lib/learning/spans/tokenized-doc";
import { LEGAL_FORMS } from "@/lib/values/legal-forms";
import { foldText } from "@/lib/values/text";
import { type Entity, runFrom, spanOver, wordSet } from "./entity";

const NAME_ENDINGS = wordSet(`${LEGAL_FORMS.flat().join(" ")} pc na ug ev sl sab as asa ooo`);
const INSTITUTIONS = wordSet(`bank university college institute institution association foundation trust fund group
  holding holdings partners partnership associates industries enterprises enterprise technologies systems solutions
  laboratories labs pharmaceuticals hospital clinic ministry department council authority agency commission society
  school airlines airways ventures brothers sons trading consulting communications networks studios hotel restaurant
  universität stiftung verein sparkasse société banque université groupe banco universidad fundación grupo banca`);
const HONORIFICS = wordSet("mr mrs ms miss mx dr prof sir herr herrn frau mme mlle monsieur madame sra don doña dott");
const SUFFIXES = wordSet("jr sr ii iii iv");
const PARTICLES = wordSet("de del della di da dos du la le van von der den ter bin binti al el");
const JOINERS = wordSet("of and for und et y");
/** Words that take a capital at the start of a sentence, or in a line of capitals, and are still no part of a name. */
const FUNCTION_WORDS = wordSet(`an the this that these those such each any all no either neither both between among
  amongst by with within without from to in into on at upon under if when whereas now therefore is are was be shall will
  may must has have or not it its we our their his her you your he she they dear attn attention re dated made hereby herein
  hereinafter zwischen entre tra tussen`);

const givenNames = once(() => {
  const lists = ["en", "de", "fr", "es", "it", "nl"].flatMap((language) =>
    ["female", "male"].map((sex) => packageFile(`human-names/data/${sex}-human-names-${language}.json`)),
  );
  return new Set(lists.flatMap((path) => JSON.parse(readFileSync(path, "utf8")) as string[]).map(foldText));
});

const isLegalForm = ({ folded, isLowerCase }: Term): boolean => NAME_ENDINGS.has(folded) && !isLowerCase;
const isInitial = ({ core, trail }: Term) => /^\p{Lu}(?:\.\p{Lu})*$/u.test(core) && (trail === "." || trail === "");
const isCommon = ({ core }: Term) => (rarityOf(core) ?? 9) <= 2;

function isNameWord({ core, folded, trail }: Term): boolean {
  if (FUNCTION_WORDS.has(folded) || JOINERS.has(folded) || trail.startsWith(":")) return false;
  return /^(?:\p{Ll}{0,3}|\d+-?)\p{Lu}/u.test(core) && !(HONORIFICS.has(folded) && folded !== "don");
}

/** Whether the punctuation between two words lets them be of one name. */
function runsInto(a: Term, b: Term, opensName: boolean): boolean {
  if (b.lead !== "") return false;
  const isEnding = isLegalForm(b) || SUFFIXES.has(b.folded);
  if (isLegalForm(a) && !opensName && !isEnding && b.text !== "&" && !/^(?:company|co|as|limited)$/.test(a.folded))
    return false;
  if (/^\.?,$/.test(a.trail)) return isEnding && !/^(?:company|corporation|as)$/.test(b.folded);
  const isAbbreviation = isInitial(a) || /^(?:st|bros|intl|mfg)$/.test(a.folded) || (isLegalForm(a) && isEnding);
  return a.folded === "" || /^['’]?$/.test(a.trail) || (a.trail === "." && isAbbreviation);
}

function looksLikePerson(terms: Term[]): boolean {
  const words = terms.filter(({ folded }) => !PARTICLES.has(folded) && !SUFFIXES.has(folded));
  const last = words.at(-1);
  if (!last || words.length < 2 || words.length > 4 || isInitial(last)) return false;
  if (words.some(({ isWord, folded }) => !isWord || JOINERS.has(folded))) return false;
  const [first] = words;
  const isGiven = givenNames().has(foldText(first.core.split("-")[0]));
  if (words.some((word) => isInitial(word) && word.trail === ".")) return isGiven || !words.some(isCommon);
  return isGiven && words.filter(isCommon).length <= (words.length === 2 ? 1 : 0);
}

const LONGEST = 14;

/** The longest proper name that begins at a token. */
function nameFrom(doc: TokenizedDoc, start: Token): Token[] {
  const run = runFrom(doc, start, LONGEST);
  const terms = run.map(({ term }) => term);
  const isTitled = HONORIFICS.has(doc.tokens[start.index - 1]?.term.folded);
  let end = 1;
  for (let at = 1; at < terms.length; at++) {
    const term = terms[at];
    // A place in brackets may stand before the legal form: Acme (Europe) Ltd.
    if (term.lead === "(" && term.trail === ")" && terms[at + 1] && isLegalForm(terms[at + 1])) end = ++at + 1;
    else if (!runsInto(terms[at - 1], term, at === 1 && term.core.length > 1 && terms[0].core.length <= 3)) break;
    else if (isNameWord(term) || (term.hasDigit && terms[at + 1] && isLegalForm(terms[at + 1]))) end = at + 1;
    else if (term.text === "&" || PARTICLES.has(term.folded)) continue;
    else if (!JOINERS.has(term.folded) || isTitled || isLegalForm(terms[at - 1]) || looksLikePerson(terms.slice(0, at)))
      break;
    else if (term.folded !== "of" && looksLikePerson(terms.slice(at + 1, at + 3))) break;
  }
  return run.slice(0, end);
}

/** Runs of words with capitals, each as long as it can be. */
const nameRuns = (doc: TokenizedDoc): Token[][] =>
  remember(doc, "name runs", () => {
    const taken = new Uint8Array(doc.tokens.length);
    const runs: Token[][] = [];
    for (const token of doc.tokens) {
      if (taken[token.index] || !isNameWord(token.term)) continue;
      const run = nameFrom(doc, token);
      for (const { index } of run) taken[index] = 1;
      runs.push(run);
    }
    return runs;
  });

const DESCRIBED = {
  organization:
    /^,? \(?an? (?:\S+ ){0,4}?(?:corporation|company|partnership|association|trust|bank|société|gesellschaft)\b/i,
  person: /^,? \(?(?:an individual|an? (?:\S+ )?resident|residing|born|geboren|née?|esq|ph\.?d|m\.d)\b/i,
};

/** The term by which a contract goes on to call a party. Most of them name a role, and so end as “Employee” and “Buyer” do. */
const SHORT_NAME = /^,? \((?:the |hereinafter )*["“]\p{L}+(?:ee|er|or|ant|ent|ive|any)\W*["”]/u;

function kindOfName(doc: TokenizedDoc, run: Token[]): "person" | "organization" | null {
  const terms = run.map(({ term }) => term);
  const last = run[run.length - 1];
  const before = doc.tokens[run[0].index - 1]?.term;
  // "A Delaware Corporation" says what sort of body something is.
  if (/^an?$/.test(before?.folded ?? "") || /^an?$/i.test(terms[0].text) || terms.every(isLegalForm)) return null;
  if (terms.length > 1 && isLegalForm(last.term)) return "organization";
  const following = doc.tokens.slice(last.index + 1, last.index + 8).map(({ term }) => term.text);
  const after = [last.term.trail, ...following].join(" ");
  if (DESCRIBED.organization.test(after)) return "organization";
  if (terms.length > 1 && terms.some(({ folded }) => INSTITUTIONS.has(folded))) return "organization";
  const isParty = /^(?:and|between|among|by|with)$/.test(before?.folded ?? "") && SHORT_NAME.test(after);
  if (isParty && terms.length > 1)
    return terms.length <= 4 && terms.filter(isCommon).length <= 1 ? "person" : "organization";
  const isIntroduced = HONORIFICS.has(before?.folded ?? "") || before?.text === "/s/" || DESCRIBED.person.test(after);
  return (isIntroduced && terms.length <= 5 && last.term.core.length > 3) || looksLikePerson(terms) ? "person" : null;
}

/** People and organizations, known by their words and by how they are introduced. */
export const namesIn = (doc: TokenizedDoc): Entity[] =>
  nameRuns(doc).flatMap((run) => {
    const kind = kindOfName(doc, run);
    return kind ? { ...spanOver(doc, run), kind } : [];
  });
