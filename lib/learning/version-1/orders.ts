// What the numbers in version 1 of learned files stand for. Nothing here may change.

/** A field's feature had its place in this list in its low 7 bits, and its value above them. */
export const FIELD_FEATURE_ORDER =
  `none documentWord nameLeft nameAbove nameDetail before1 before2 beforePair beforeAny after1 after2
  afterAny caption wholeCaption captionLetters above wholeAbove heading lineAbove below lineBelow passage
  elsewhere page lastPage height across spot early textSize surroundings opening closing edge wordClass
  extent firstWord lastWord word letters shape block makeup repeats mention highest lowest largestNamed
  ordinal range arithmetic seenValue seenWords fixedText precedent closePrecedent`.split(/\s+/);

/** The features whose value chose among several members, with the first value of each member. */
export const MEMBER_STARTS: Record<string, Record<string, number> | undefined> = {
  nameDetail: { otherWord: 0, described: 1, inValue: 2, distant: 3, onlyName: 4, inSentence: 5, overBlock: 6 },
  opening: {
    phrase: 0,
    line: 1,
    afterColon: 2,
    glued: 3,
    midPhrase: 4,
    afterMark: 5,
    midName: 6,
    continues: 7,
    besideWords: 8,
  },
  closing: {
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
  },
  extent: { wholePhrase: 0, acrossGap: 1, severalLines: 2, tokens: 8 },
  block: {
    startsMidLine: 0,
    endsMidLine: 1,
    ragged: 2,
    mixedSizes: 3,
    wideLeading: 4,
    opensWithDigits: 5,
    opensWithoutWords: 6,
    closesWithoutWords: 7,
    postcode: 8,
    postcodeBelow: 9,
  },
  makeup: {
    colon: 0,
    unpaired: 1,
    noLetters: 2,
    date: 3,
    sentenceEnd: 4,
    mixedCase: 5,
    lowerCase: 6,
    unsure: 7,
    contact: 9,
    pastLegalForm: 10,
    plainWords: 11,
    noPlainWord: 12,
    initial: 13,
    digits: 14,
    money: 15,
    decimals: 16,
    currency: 24,
    length: 32,
  },
  mention: { first: 0, last: 1, between: 2, opensPhrase: 3, nearTheEnd: 4 },
  range: { alone: 0, start: 1, end: 2 },
  arithmetic: { sum: 0, difference: 1, column: 2, zero: 3, negative: 4, part: 5, whole: 6, between: 7 },
  seenWords: { count: 0, all: 3, cutsPair: 4 },
  fixedText: { first: 0, last: 1, all: 2, none: 3, before: 4, after: 5, several: 6, freeBefore: 7, freeAfter: 8 },
  precedent: { blank: 0, caption: 1, above: 2, spot: 3, whole: 4 },
  closePrecedent: { blank: 0, caption: 1, above: 2, spot: 3, whole: 4 },
};

/** The splitter's weights came in this order. */
export const SPLIT_FEATURE_ORDER =
  `bias numberedFirst numberedLater numberFollows afterNumberedLast moreAnnounced paperChanges
  nextNumberedSecond nextNumberedLater centredHeading opensWithClause blank title startsMidSentence
  afterMidSentence afterShortPage typeChanges sameReference sameTimeStamp tableRunsOn looksFirst
  afterLooksLast classChanges singlePageClass opensAsClass sharedNames`.split(/\s+/);
