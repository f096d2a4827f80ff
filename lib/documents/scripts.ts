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
  "Traditional Chinese": ["chi_tra"],
};

export type Script = keyof typeof SCRIPTS;

/** The scripts that the letter network has a class for. Traditional Chinese is told by the characters that are read. */
export type NetworkScript = Exclude<Script, "Traditional Chinese">;
export const NETWORK_SCRIPTS = Object.keys(SCRIPTS).filter((name) => name !== "Traditional Chinese") as NetworkScript[];
