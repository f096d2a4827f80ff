import type { Entry } from "./label";

type Source = NonNullable<Entry["source"]>;

/** A word where it lies on its page's picture. `line` counts through the whole document. */
export type PlacedWord = Source & { text: string; line: number };
