import { once } from "es-toolkit";
import { LEGAL_FORMS } from "@/lib/values/legal-forms";
import { foldText } from "@/lib/values/text";

/** Words that play one part, so that what is learned of one carries over to the rest. */
const CLASSES = {
  legalForm: LEGAL_FORMS.flat().join(" "),
  street: `street st road rd avenue ave boulevard blvd drive dr lane way court place plaza square parkway highway suite
    floor unit box building strasse straße str weg platz rue calle avenida via rua straat`,
  contact: "tel telephone phone ph fax mobile email www http https web website",
  joiner: "of and for the de la van von und et",
  grammar: "a an any are be by from in is it not or such that this to under with which shall will",
};

export type WordClass = keyof typeof CLASSES | "country";

const classes = once(() => {
  const regions = new Intl.DisplayNames("en", { type: "region", fallback: "none" });
  const letters = [..."ABCDEFGHIJKLMNOPQRSTUVWXYZ"];
  const countries = letters.flatMap((a) => letters.flatMap((b) => regions.of(a + b) ?? []));
  const found = new Map<string, WordClass>(countries.map((name) => [foldText(name), "country"]));
  for (const [name, words] of Object.entries(CLASSES))
    for (const word of words.split(/\s+/)) found.set(word, name as WordClass);
  return found;
});

export const wordClassOf = (folded: string): WordClass | undefined => classes().get(folded);
