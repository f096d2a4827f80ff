import {
  type Faker,
  fakerDE,
  fakerEN_AU,
  fakerEN_CA,
  fakerEN_GB,
  fakerEN_IN,
  fakerEN_US,
  fakerES,
  fakerFR,
  fakerID_ID,
  fakerIT,
  fakerNL,
  fakerPL,
  fakerPT_BR,
  fakerSV,
  fakerTR,
} from "@faker-js/faker";
import { memoize } from "es-toolkit";
import type { Font } from "./blocks";
import type { Fact, Kind, Language, Wordings } from "./catalogue";
import type { Dice } from "./dice";

/** `town` is the last line of an address: {c}ity, {s}tate and {p}ostcode. */
type Country = { code: string; language: Language; faker: Faker; currency: [string, string]; town: string };

const country = (code: string, language: Language, faker: Faker, money: string, town: string): Country => ({
  code,
  language,
  faker,
  currency: money.split(" ") as [string, string],
  town,
});

/** The last few write their documents in English, around names and addresses that are not. */
const COUNTRIES = [
  ...Array(7).fill(country("US", "en", fakerEN_US, "USD $", "{c}, {s} {p}")),
  ...Array(2).fill(country("GB", "en", fakerEN_GB, "GBP £", "{c}\n{p}")),
  ...Array(2).fill(country("DE", "de", fakerDE, "EUR €", "{p} {c}")),
  ...Array(2).fill(country("FR", "fr", fakerFR, "EUR €", "{p} {c}")),
  country("AU", "en", fakerEN_AU, "AUD $", "{c} {s} {p}"),
  country("CA", "en", fakerEN_CA, "CAD $", "{c}, {s} {p}"),
  country("IN", "en", fakerEN_IN, "INR ₹", "{c} - {p}, {s}"),
  country("ES", "es", fakerES, "EUR €", "{p} {c} ({s})"),
  country("IT", "it", fakerIT, "EUR €", "{p} {c} {s}"),
  country("BR", "pt", fakerPT_BR, "BRL R$", "{c} - {s}\n{p}"),
  country("NL", "nl", fakerNL, "EUR €", "{p} {c}"),
  country("ID", "en", fakerID_ID, "IDR Rp", "{c}, {s} {p}"),
  country("PL", "en", fakerPL, "PLN zł", "{p} {c}"),
  country("SE", "en", fakerSV, "SEK kr", "{p} {c}"),
  country("TR", "en", fakerTR, "TRY ₺", "{p} {c},\n{s}"),
] as Country[];

const DATES = ["DD/MM/YYYY", "DD/MM/YYYY", "DD.MM.YYYY", "DD-MM-YYYY", "DD/MM/YY", "YYYY-MM-DD", "D MMMM YYYY"];
const US_DATES = ["MM/DD/YYYY", "M/D/YYYY", "MM/DD/YY", "M/D/YY", "MMMM D, YYYY", "MMM D, YYYY", "YYYY-MM-DD"];

/** The habits of one layout. */
export function styleOf(kind: Kind, dice: Dice) {
  const land = dice.pick(COUNTRIES.filter(({ language }) => kind.titles[language]));
  const { language, code } = land;
  const inLanguage = (wordings: Wordings) => wordings[language] ?? wordings.en;
  const title = dice.pick(inLanguage(kind.titles));
  const isUpper = dice.chance(kind.roll ? 0.55 : 0.2);
  const font: Font = {
    size: dice.between(7.5, 10.5),
    isMonospaced: dice.chance(kind.roll ? 0.7 : 0.1),
    leading: dice.between(1.1, 1.6),
  };
  const sign = dice.pick([land.currency[1], land.currency[1], land.currency[0]]);
  const unknownWord = () => land.faker.lorem.word({ length: { min: 4, max: 10 } });
  return {
    country: land,
    language,
    title,
    font,
    isOfficial: language === "en" && !kind.roll && dice.chance(kind.madeUp ? 0.35 : 0.05),
    /** Whether names and addresses are in capitals. */
    shouts: dice.chance(kind.roll ? 0.6 : 0.15),
    /** The width of the text, in points. */
    width: kind.roll ? font.size * dice.between(21, 28) : dice.between(480, 540),
    colon: dice.pick([":", ":", ":", "", "", language === "en" ? ":" : " :"]),
    date: dice.pick(code === "US" ? US_DATES : [...DATES, language === "en" ? "DD-MMM-YYYY" : "DD.MM.YY"]),
    /** 1234.5 as it is printed. */
    number: language === "en" ? dice.pick(["1,234.50", "1234.50"]) : dice.pick(["1.234,50", "1 234,50", "1234,50"]),
    /** An amount with its currency. */
    money: dice.pick(language === "en" ? [`${sign}{}`, `${sign} {}`, "{}"] : [`{} ${sign}`, `${sign} {}`, "{}"]),
    /** A few captions are in words that no lexicon has, as real ones are. */
    captionOf: memoize((fact: Fact): string => {
      const known = dice.pick(inLanguage(fact.captions)).replace("{doc}", title);
      const caption = dice.chance(kind.roll ? 0.08 : 0.04) ? known.replace(/\p{L}{4,}/u, unknownWord()) : known;
      return isUpper ? caption.toUpperCase() : caption;
    }),
  };
}

export type Style = ReturnType<typeof styleOf>;
