import { heightOf } from "@/lib/documents/geometry";
import { tokenAfter } from "@/lib/learning/spans/span";
import type { Token, TokenizedDoc } from "@/lib/learning/spans/tokenized-doc";
import { type Entity, wordSet } from "./entity";

/** Words that follow a street's name, and words that come before it. */
const AFTER_NAME = wordSet(`street st road rd avenue ave boulevard blvd drive dr lane ln way court ct place pl plaza
  square parkway pkwy highway hwy circle terrace crescent close row broadway center centre`);
const BEFORE_NAME = wordSet(`rue avenue av boulevard bd chemin allée impasse quai route calle avenida paseo carrera via
  viale piazza corso rua jalan jln lorong ul ulica`);
const COMPOUND = /(?:stra(?:ss|ß)e|str|weg|platz|allee|gasse|damm|straat|laan|gracht|plein|gatan|vägen|vej|gade)$/;
const WITHIN = wordSet("de du des la le del di da do am an der im upon on of");

const isPostcode = ({ term }: Token) =>
  /^(?:\d{4,6}|\d{4,5}-\d{3,4}|\d\d-\d{3}|[A-Z]{1,2}-\d{4,5}|\d[A-Z]{2}|\d[A-Z]\d)$/.test(term.core);
const isHouseNumber = (token: Token | undefined) =>
  !!token && /^(?:\d{1,5}[a-z]?(?:[-/]\d{1,4}[a-z]?)?|One|Two)$/i.test(token.term.core);

/** The first token of the street address that a word such as "Road" belongs to. */
function streetStart({ tokens }: TokenizedDoc, { index, term, phrase }: Token): number | null {
  const isSingle = phrase.above?.last === phrase.first - 1;
  const near = (at: number) =>
    tokens[at]?.phrase === phrase || (phrase.isProse && tokens[at]?.phrase.below === phrase && isSingle)
      ? tokens[at]
      : undefined;
  if (term.folded === "box" && near(index - 1)?.term.folded === "po") return index - 1;
  if (term.folded === "postfach") return index;
  if (AFTER_NAME.has(term.folded) && !term.isLowerCase) {
    for (let at = index - 1; at >= index - 5 && near(at) && !tokens[at].term.isLowerCase; at--)
      if (isHouseNumber(tokens[at]) && (at < index - 1 || term.folded === "broadway")) return at;
  }
  if (BEFORE_NAME.has(term.folded) && near(index + 1)) {
    if (isHouseNumber(near(index - 1)))
      return near(index - 2)?.term.folded.match(/^(?:no|lot)$/) ? index - 2 : index - 1;
    if (!term.isLowerCase && [2, 3, 4].some((step) => isHouseNumber(near(index + step)))) return index;
  }
  if (!COMPOUND.test(term.folded) || term.isLowerCase || !isHouseNumber(near(index + 1))) return null;
  return term.folded.replace(COMPOUND, "") === "" && near(index - 1) ? index - 1 : index;
}

const MOST = { tokens: 24, lines: 4 };

/** Words for a building or a part of one. */
const PREMISES =
  wordSet(`unit suite ste floor fl level lot block tower building bldg house court apartment apt flat shop
  centre center plaza mall park estate wing gebäude haus etage bâtiment bât immeuble résidence zi za edificio piso planta
  torre local bloco andar sala palazzo gedung lantai`);

/** An address may open with its premises, on the line of its street or on lines above. */
function premisesStart({ tokens }: TokenizedDoc, street: number): number {
  let start = street;
  for (let lines = 0; lines < MOST.lines && !tokens[start].phrase.isProse; lines++) {
    const own = tokens[start].phrase;
    const phrase = start > own.first ? own : own.above;
    if (!phrase || own.y0 - phrase.y1 > heightOf(own)) break;
    const terms = tokens.slice(phrase.first, Math.min(start, phrase.last + 1)).map(({ term }) => term);
    const isOther = terms.some(({ text, wordClass }) => /[:@]/.test(text) || wordClass === "legalForm");
    const isNumbered = terms.some(({ hasDigit }) => hasDigit);
    // A shop may be called “Pizza House”, so a line without a number has to run on, or to have a name over it.
    const runsOn = terms[terms.length - 1].trail === ",";
    const isPlaced = isNumbered || runsOn || phrase.above !== null;
    const isPremises = terms.some(({ folded }) => PREMISES.has(folded)) || (terms[0].folded === "no" && isNumbered);
    if (isOther || !isPlaced || !isPremises) break;
    start = phrase.first;
  }
  return start;
}

/** An address runs on to its postcode, the town beside that and its country. Without them it is the street alone. */
function addressEnd(doc: TokenizedDoc, street: Token, placeEnds: Set<number>): number {
  let end = street.index;
  let [lines, onStreet, inTown] = [1, true, false];
  for (let token = street, count = 0; count < MOST.tokens; count++) {
    const next = doc.tokens[tokenAfter(doc, token.index, true)];
    if (!next) break;
    const { term } = next;
    const breaks = next.phrase !== token.phrase && !token.phrase.isProse;
    if ((breaks && ++lines > MOST.lines) || term.wordClass === "contact" || /[:@]/.test(term.text)) break;
    if ((term.isLowerCase && !WITHIN.has(term.folded)) || /^\(?["“]/.test(term.lead)) break;
    if (breaks || /[,;]/.test(token.term.trail) || (token.phrase.isProse && token.term.trail !== ""))
      [onStreet, inTown] = [false, false];
    const isCode: boolean = !onStreet && isPostcode(next);
    if (placeEnds.has(next.index) || isCode || ((onStreet || inTown) && term.folded !== "" && !term.isLowerCase))
      end = next.index;
    inTown ||= isCode;
    token = next;
    if (token.phrase.isProse && end === token.index && /[.;)]/.test(term.trail) && term.core.length > 3) break;
  }
  return end;
}

/** Postal addresses, from the premises or the house number on. `places` are the document's countries and regions. */
export function addressesIn(doc: TokenizedDoc, places: Entity[]): Entity[] {
  const placeEnds = new Set(places.map(({ last }) => last));
  const taken = new Uint8Array(doc.tokens.length);
  const found: Entity[] = [];
  for (const token of doc.tokens) {
    const first = token.term.isWord && !taken[token.index] ? streetStart(doc, token) : null;
    if (first === null) continue;
    const last = addressEnd(doc, token, placeEnds);
    for (let at = token.index; at !== last; taken[at] = 1) at = tokenAfter(doc, at, true);
    found.push({ first: premisesStart(doc, first), last, down: true, kind: "address" });
  }
  return found;
}
