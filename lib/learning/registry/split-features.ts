import type { Definition } from "./definition";

/** What can hold of a page that may start a new document. */
export const SPLIT_FEATURES = {
  bias: {},
  numberedFirst: { says: "it is numbered as a first page" },
  numberedLater: { says: "it is numbered as a later page" },
  numberFollows: { says: "its page number follows on" },
  afterNumberedLast: { says: "the page before is numbered as the last" },
  moreAnnounced: { says: "the page before announces more pages" },
  paperChanges: { says: "the paper size changes" },
  nextNumberedSecond: { says: "the page after it is numbered as the second" },
  nextNumberedLater: { says: "the page after it is numbered as a later one" },
  centredHeading: { says: "it has a centred heading" },
  opensWithClause: { says: "it opens with a numbered clause" },
  blank: { says: "it is blank" },
  title: { says: "it has a title" },
  startsMidSentence: { says: "it starts in mid-sentence" },
  afterMidSentence: { says: "the page before ends in mid-sentence" },
  afterShortPage: { says: "the page before is not full" },
  typeChanges: { says: "the size of the type changes" },
  sameReference: { says: "both pages are headed by the same number" },
  sameTimeStamp: { says: "both pages are stamped with the same time" },
  tableRunsOn: { says: "a table runs on" },

  // Only labels can give these.
  looksFirst: { says: "it looks like a first page", denies: "it looks like a later page" },
  afterLooksLast: {
    says: "the page before looks like a last page",
    denies: "the page before does not look like a last page",
  },
  classChanges: { says: "the kind of document changes", denies: "both pages are of one kind" },
  singlePageClass: { says: "documents of this kind are one page long" },
  opensAsClass: { says: "it opens as a known class does", denies: "it opens as no known class does" },
  sharedNames: { says: "it names the same people and places as the pages before" },
} satisfies Record<string, Definition>;
