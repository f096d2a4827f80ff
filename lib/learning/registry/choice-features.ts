import { alike } from "./definition";

/** What can hold of one ground for one answer to a question with fixed answers. */
export const CHOICE_FEATURES = {
  ...alike([
    "none",
    "usual",
    "usual, not a member",
    "box",
    "box of no known caption",
    "word",
    "word of a member",
    "caption is the answer",
    "caption is like the answer",
    "caption is a choice",
    "empty box",
    "caption is the name",
    "caption is like the name",
    "asked on the row",
    "partly asked on the row",
    "asked just above",
    "asked above",
    "partly asked above",
    "row asks something else",
    "among other answers",
    "on a page of boxes",
  ]),
  // These hold a word, a place or an answer.
  ...alike(["row", "above", "caption", "place", "usually"], { deviation: 1.2 }),
  // A document has many words, and each says little.
  wording: { deviation: 0.5 },
};
