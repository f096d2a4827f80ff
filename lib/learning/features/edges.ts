import { heightOf, widthOf } from "@/lib/documents/geometry";
import { both, hashText } from "@/lib/learning/ranker/question";
import type { Sheet, Token } from "@/lib/learning/spans/sheet";
import { isPlainWord, type Term } from "@/lib/learning/spans/terms";
import { Clue, clue } from "./clues";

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
};

const isCapitalized = (term: Term) => term.isWord && !isPlainWord(term);

/** Whether two neighbouring words of a sentence read as parts of one name. */
function joinAsName(a: Term, b: Term | undefined): boolean {
  if (b?.lead !== "") return false;
  if (b.text === "&" || a.text === "&") return true;
  if (!isCapitalized(a) || !isCapitalized(b)) return false;
  return a.trail === "" || (a.trail === "." && a.core.length === 1) || (a.trail === "," && b.wordClass === "legalForm");
}

export function pushOpening({ tokens }: Sheet, token: Token, features: number[]): void {
  const { index, phrase, term } = token;
  const note = (opening: number, holds = true) => holds && features.push(clue(Clue.opening, opening));
  const opens = index === phrase.first && !phrase.isProse;
  const opensLine = opens && phrase === phrase.line.phrases[0];
  const previous = opensLine ? undefined : tokens[index - 1]?.term;
  const afterColon = /[:#]$/.test(previous?.trail ?? "");
  if (opens || afterColon || !previous) note(Opening.phrase);
  else note(token.glued ? Opening.glued : previous.trail ? Opening.afterMark : Opening.midPhrase);
  note(Opening.line, opensLine);
  note(Opening.afterColon, afterColon);
  if (opens && previous?.isWord && previous.trail === "") {
    const { width, height } = phrase.line.page;
    note(Opening.besideWords, (token.x0 - tokens[index - 1].x1) * width < 1.8 * heightOf(token) * height);
  }
  note(Opening.continues, opens && !!phrase.above && /[,&-]$/.test(tokens[phrase.above.last].term.trail));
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
function leavesTail({ tokens }: Sheet, { phrase }: Token): boolean {
  const { below } = phrase;
  if (!below || below.y0 - phrase.y1 > 0.8 * heightOf(phrase)) return false;
  if (below.last - below.first <= 1 && tokens[below.last].term.wordClass === "legalForm") return true;
  if (widthOf(below) > widthOf(phrase)) return false;
  const start = tokens.slice(phrase.first, phrase.last).findLast(({ term }) => term.trail.endsWith(":"));
  if (!start || below.x0 < start.x1 - 0.01) return false;
  return tokens.slice(below.first, below.last + 1).every(({ term }) => !term.text.includes(":"));
}

export function pushClosing(sheet: Sheet, token: Token, features: number[]): void {
  const { index, phrase, term } = token;
  const note = (closing: number, holds = true) => holds && features.push(clue(Clue.closing, closing));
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
    note(Closing.line, phrase === phrase.line.phrases.at(-1));
    note(Closing.dangling, /[,&-]$/.test(term.trail));
    note(Closing.leavesTail, leavesTail(sheet, token));
    return;
  }
  const marked = term.trail !== "" || next.term.lead !== "" || next.term.folded === "";
  note(marked ? Closing.beforeMark : next.glued ? Closing.glued : Closing.midPhrase);
  note(Closing.beforeCaption, next.term.trail.endsWith(":"));
  note(Closing.midName, phrase.isProse && joinAsName(term, next.term));
  features.push(clue(Clue.edge, both(4, next.term.shape)));
}
