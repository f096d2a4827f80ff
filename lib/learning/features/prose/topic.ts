import type { EntityKind } from "@/lib/learning/spans/entities/entity";
import type { Role } from "./roles";

/**
 * What is known of how documents word one matter. The cues are regular expressions over text in lower case, which begin
 * at the start of a word, and in which "…" passes over some words of the same sentence. They only yield features, so labels
 * can overrule them.
 */
export type Topic = {
  /** What schemas call it, parted by commas. */
  names: string;
  /** What its values are, where they are not dates or amounts. */
  holds?: EntityKind[];
  /** The parts that such a person or organization plays in a letter or a signature block. */
  roles?: Role[];
  /** The heading of a section about it. */
  heading?: string;
  /** A sentence that states it. */
  states?: string;
  /** A sentence that is like one of those, but is about something else. */
  unlike?: string;
  /** A sentence that says that there is no such thing. */
  denies?: string;
  /** The words just before its value and just after it. */
  before?: string;
  after?: string;
  /** The same, around a value that is something else. */
  notBefore?: string;
  notAfter?: string;
};
