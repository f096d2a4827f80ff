/** What a field's values are. */
export const HOLDS = [
  "date",
  "money",
  "number",
  "percent",
  "duration",
  "currency",
  "code",
  "time",
  "phone",
  "iban",
  "taxId",
  "postcode",
  "text",
  "title",
  "person",
  "organization",
  "party",
  "firstName",
  "lastName",
  "email",
  "url",
  "bic",
  "address",
  "street",
  "city",
  "region",
  "country",
] as const;
export type Holds = (typeof HOLDS)[number];

/** Something that words of captions and of fields' names can mean. A word may stand under several: a subtotal is a net total. */
export type Entry = {
  /** Words and phrases, with _ for a space. Case, accents and a plural's ending do not count. */
  english: string;
  /** The same in other languages. An English word among them counts only where the text is not English. */
  others?: string;
  /** What the values of a field so named are. */
  holds?: Holds;
  /** The same, but only where no other word of the name says: `due` is a date, and `amount_due` is not. */
  hints?: Holds;
  /**
   * generic: it says what sort of value a field has, and little of which one. document: it is a kind of document.
   * party: it is someone whom a document names. issuer: a party that has usually issued the document.
   */
  sort?: "generic" | "document" | "party" | "issuer";
  /** Concepts that can stand in for it in a caption. */
  near?: string;
};

export const entry = (english: string, others: string, traits: Omit<Entry, "english" | "others"> = {}): Entry => ({
  english,
  others,
  ...traits,
});
