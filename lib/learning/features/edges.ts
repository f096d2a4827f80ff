import { heightOf, widthOf } from "@/lib/documents/geometry";
import { both, hashText } from "@/lib/learning/ranker/question";
import type { Phrase, Sheet, Token } from "@/lib/learning/spans/sheet";
import { isPlainWord, type Term } from "@/lib/learning/spans/terms";
import { Clue, clue, noting } from "./clues";

export const Opening = {
  phrase: 0,
  line: 1,
  afterColon: 2,
  glued: 3,
  midPhrase: 4,
  afterMark: 5,
  midName: 6,
  continues: 7,
  besideWords: 8,
};
export const Closing = {
  phrase: 0,
  line: 1,
  colon: 2,
  glued: 3,
  midPhrase: 4,
  beforeCaption: 5,
  beforeMark: 6,
  midName: 7,
  dangling: 8,
  leavesTail: 9,
  legalForm: 10,
  wideSpace: 11,
  overCountry: 12,
};

/** A gap that cuts a phrase, but may be no more than a wide space. */
export const NARROW_GAP = 1.8;
const WIDE_SPACE = 0.55;

/** In heights of the text. */
export function gapBetween(left: Token, right: Token): number {
  const { width, height } = left.phrase.line.page;
  return ((right.x0 - left.x1) * width) / (heightOf(right) * height);
}

const isCapitalized = (term: Term) => term.isWord && !isPlainWord(term);

/** Whether two neighbouring words of a sentence read as parts of one name. */
function joinAsName(a: Term, b: Term | undefined): boolean {
  if (b?.lead !== "") return false;
  if (b.text === "&" || a.text === "&") return true;
  if (!isCapitalized(a) || !isCapitalized(b)) return false;
  return a.trail === "" || (a.trail === "." && a.core.length === 1) || (a.trail === "," && b.wordClass === "legalForm");
}

export function pushOpening(sheet: Sheet, token: Token, features: number[]): void {
  const { tokens } = sheet;
  const { index, phrase, term } = token;
  const note = noting(features, Clue.opening);
  const opens = index === phrase.first && !phrase.isProse;
  const opensLine = opens && phrase === phrase.line.phrases[0];
  const previous = opensLine ? undefined : tokens[index - 1]?.term;
  const afterColon = /[:#]$/.test(previous?.trail ?? "");
  if (opens || afterColon || !previous) note(Opening.phrase);
  else note(token.glued ? Opening.glued : previous.trail ? Opening.afterMark : Opening.midPhrase);
  note(Opening.line, opensLine);
  note(Opening.afterColon, afterColon);
  note(
    Opening.besideWords,
    opens && !!previous?.isWord && previous.trail === "" && gapBetween(tokens[index - 1], token) < NARROW_GAP,
  );
  note(Opening.continues, opens && !!phrase.above && runsOn(sheet, phrase.above));
  features.push(
    clue(Clue.edge, both(1, term.shape)),
    clue(Clue.edge, both(2, hashText((opens ? "" : previous?.trail) + term.lead))),
  );
  if (term.wordClass) features.push(clue(Clue.wordClass, both(1, hashText(term.wordClass))));
  if (opens || !previous) return;
  note(Opening.midName, phrase.isProse && joinAsName(previous, term));
  features.push(clue(Clue.edge, both(3, previous.shape)));
  if (previous.wordClass) features.push(clue(Clue.wordClass, both(2, hashText(previous.wordClass))));
}

/** A short phrase of words close under a longer one, with no caption of its own, is often the end of it. */
function leavesTail({ tokens }: Sheet, phrase: Phrase): boolean {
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
export const runsOn = (sheet: Sheet, phrase: Phrase): boolean =>
  DANGLING.test(sheet.tokens[phrase.last].term.trail) || leavesTail(sheet, phrase);

export function pushClosing(sheet: Sheet, token: Token, features: number[]): void {
  const { index, phrase, term } = token;
  const note = noting(features, Clue.closing);
  const next = index === phrase.last && !phrase.isProse ? undefined : sheet.tokens[index + 1];
  note(Closing.colon, term.trail.endsWith(":"));
  note(Closing.legalForm, term.wordClass === "legalForm" && !term.isLowerCase);
  features.push(
    clue(Clue.edge, both(5, term.shape)),
    clue(Clue.edge, both(6, hashText(term.trail + (next?.term.lead ?? "")))),
  );
  if (term.wordClass) features.push(clue(Clue.wordClass, both(3, hashText(term.wordClass))));
  const following = (next ?? (phrase.below && sheet.tokens[phrase.below.first]))?.term.wordClass;
  if (following) features.push(clue(Clue.wordClass, both(next ? 4 : 5, hashText(following))));
  if (!next) {
    note(Closing.phrase);
    note(Closing.overCountry, following === "country");
    note(Closing.line, phrase === phrase.line.phrases.at(-1));
    note(Closing.dangling, DANGLING.test(term.trail));
    note(Closing.leavesTail, leavesTail(sheet, phrase));
    return;
  }
  const marked = term.trail !== "" || next.term.lead !== "" || next.term.folded === "";
  note(marked ? Closing.beforeMark : next.glued ? Closing.glued : Closing.midPhrase);
  note(Closing.wideSpace, !phrase.isProse && gapBetween(token, next) > WIDE_SPACE);
  note(Closing.beforeCaption, next.term.trail.endsWith(":"));
  note(Closing.midName, phrase.isProse ? joinAsName(term, next.term) : next.term.wordClass === "legalForm");
  features.push(clue(Clue.edge, both(4, next.term.shape)));
}
