/** Writing that PaddleOCR cannot read, and the Tesseract languages that are written in it, commonest first. */
export const SCRIPTS = {
  Cyrillic: ["rus", "ukr", "bul", "srp", "bel", "mkd", "kaz"],
  Greek: ["ell"],
  Arabic: ["ara", "fas", "urd"],
  Hebrew: ["heb"],
  Japanese: ["jpn"],
  Korean: ["kor"],
  Thai: ["tha"],
  Devanagari: ["hin", "mar", "nep"],
  Bengali: ["ben"],
  Tamil: ["tam"],
  Georgian: ["kat"],
  Armenian: ["hye"],
  Vietnamese: ["vie"],
};

export type Script = keyof typeof SCRIPTS;
