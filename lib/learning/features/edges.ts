import { heightOf, widthOf } from "@/lib/documents/geometry";
import { both, hashText } from "@/lib/learning/ranker/query";
import { fieldFeature, noting } from "@/lib/learning/registry/registry";
import { gapBetween, NARROW_GAP } from "@/lib/learning/spans/span";
import { isPlainWord, type Term } from "@/lib/learning/spans/terms";
import type { Phrase, Token, TokenizedDoc } from "@/lib/learning/spans/tokenized-doc";

const WIDE_SPACE = 0.55;

const isCapitalized = (term: Term) => term.isWord && !isPlainWord(term);

/** Whether two neighbouring words of a sentence read as parts of one name. */
function joinAsName(a: Term, b: Term | undefined): boolean {
  if (b?.lead !== "") return false;
  if (b.text === "&" || a.text === "&") return true;
  if (!isCapitalized(a) || !isCapitalized(b)) return false;
  return a.trail === "" || (a.trail === "." && a.core.length === 1) || (a.trail === "," && b.wordClass === "legalForm");
}

export function pushOpening(doc: TokenizedDoc, token: Token, features: number[]): void {
  const { tokens } = doc;
  const { index, phrase, term } = token;
  const note = noting(features);
  const opens = index === phrase.first && !phrase.isProse;
  const opensLine = opens && phrase === phrase.line.phrases[0];
  const previous = opensLine ? undefined : tokens[index - 1]?.term;
  const afterColon = /[:#]$/.test(previous?.trail ?? "");
  if (opens || afterColon || !previous) note("opening.phrase");
  else note(token.glued ? "opening.glued" : previous.trail ? "opening.afterMark" : "opening.midPhrase");
  note("opening.line", opensLine);
  note("opening.afterColon", afterColon);
  note(
    "opening.besideWords",
    opens && !!previous?.isWord && previous.trail === "" && gapBetween(tokens[index - 1], token) < NARROW_GAP,
  );
  note("opening.continues", opens && !!phrase.above && runsOn(doc, phrase.above));
  features.push(
    fieldFeature("edge", both(1, term.shape)),
    fieldFeature("edge", both(2, hashText((opens ? "" : previous?.trail) + term.lead))),
  );
  if (term.wordClass) features.push(fieldFeature("wordClass", both(1, hashText(term.wordClass))));
  if (opens || !previous) return;
  note("opening.midName", phrase.isProse && joinAsName(previous, term));
  features.push(fieldFeature("edge", both(3, previous.shape)));
  if (previous.wordClass) features.push(fieldFeature("wordClass", both(2, hashText(previous.wordClass))));
}

/** A short phrase of words close under a longer one, with no caption of its own, is often the end of it. */
function leavesTail({ tokens }: TokenizedDoc, phrase: Phrase): boolean {
  const { below } = phrase;
  if (!below || below.y0 - phrase.y1 > 0.8 * heightOf(phrase)) return false;
  if (below.last - below.first <= 1 && tokens[below.last].term.wordClass === "legalForm") return true;
  if (widthOf(below) > widthOf(phrase)) return false;
  const start = tokens.slice(phrase.first, phrase.last).findLast(({ term }) => term.trail.endsWith(":"));
  if (!start || below.x0 < start.x1 - 0.01) return false;
  return tokens.slice(below.first, below.last + 1).every(({ term }) => !term.text.includes(":"));
}

const DANGLING = /[,&-]$/;

/** Whether a phrase seems to go on in the one below it. */
export const runsOn = (doc: TokenizedDoc, phrase: Phrase): boolean =>
  DANGLING.test(doc.tokens[phrase.last].term.trail) || leavesTail(doc, phrase);

export function pushClosing(doc: TokenizedDoc, token: Token, features: number[]): void {
  const { index, phrase, term } = token;
  const note = noting(features);
  const next = index === phrase.last && !phrase.isProse ? undefined : doc.tokens[index + 1];
  note("closing.colon", term.trail.endsWith(":"));
  note("closing.legalForm", term.wordClass === "legalForm" && !term.isLowerCase);
  features.push(
    fieldFeature("edge", both(5, term.shape)),
    fieldFeature("edge", both(6, hashText(term.trail + (next?.term.lead ?? "")))),
  );
  if (term.wordClass) features.push(fieldFeature("wordClass", both(3, hashText(term.wordClass))));
  const following = (next ?? (phrase.below && doc.tokens[phrase.below.first]))?.term.wordClass;
  if (following) features.push(fieldFeature("wordClass", both(next ? 4 : 5, hashText(following))));
  if (!next) {
    note("closing.phrase");
    note("closing.overCountry", following === "country");
    note("closing.line", phrase === phrase.line.phrases.at(-1));
    note("closing.dangling", DANGLING.test(term.trail));
    note("closing.leavesTail", leavesTail(doc, phrase));
    return;
  }
  const marked = term.trail !== "" || next.term.lead !== "" || next.term.folded === "";
  note(marked ? "closing.beforeMark" : next.glued ? "closing.glued" : "closing.midPhrase");
  note("closing.wideSpace", !phrase.isProse && gapBetween(token, next) > WIDE_SPACE);
  note("closing.beforeCaption", next.term.trail.endsWith(":"));
  note("closing.midName", phrase.isProse ? joinAsName(term, next.term) : next.term.wordClass === "legalForm");
  features.push(fieldFeature("edge", both(4, next.term.shape)));
}
