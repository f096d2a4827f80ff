import { memoize, round } from "es-toolkit";
import { writeDate } from "@/lib/values/dates";
import { writeNumber } from "@/lib/values/numbers";
import { titleCase } from "@/lib/values/text";
import { FILLERS } from "./catalogue";
import type { Dice } from "./dice";
import type { Style } from "./style";

/** A value as it is printed, and what it means if it is a date, a number or a currency. */
export type Value = { printed: string; meaning?: string | number };

export const DATE_TYPES = ["issued", "earlier", "later", "birth"];
export const NUMBER_TYPES = ["money", "count", "decimal", "percent", "weight", "usage", "year"];

const CODES = [
  "#####",
  "######",
  "########",
  "####",
  "@@-#####",
  "@@@-20##-####",
  "@######",
  "20##/####",
  "###-####-##",
];
const MORE_CODES = ["@@##/###/####", "@#@##@", "@@@#########", "00####", "#######-#", "@@ ######"];
const TAX_IDS = ["@@#########", "##-#######", "## ### ### ###", "@########", "##.###.###/####-##", "############"];
const DAY = 86_400_000;

const monthNames = memoize((language: string) => new Intl.DateTimeFormat(language, { month: "long", timeZone: "UTC" }));

/** Makes the values of one document. */
export function valueMaker(style: Style, dice: Dice) {
  const { faker, currency } = style.country;
  const issued = Date.UTC(dice.whole(2012, 2026), 0, dice.whole(1, 365));
  const upper = (text: string) => text.toUpperCase();
  const cased = (text: string) => (style.shouts ? upper(text) : text);

  function date(daysLater: number): Value {
    const at = new Date(issued + daysLater * DAY);
    const day = { year: at.getUTCFullYear(), month: at.getUTCMonth() + 1, day: at.getUTCDate() };
    const printed = writeDate(day, style.date).replace(/\p{L}{4,}|May/u, monthNames(style.language).format(at));
    return { printed, meaning: writeDate(day) };
  }
  const decimal = (size: number): Value => ({
    printed: writeNumber(size.toFixed(2), style.number),
    meaning: round(size, 2),
  });
  const money = (size: number): Value => ({
    ...decimal(size),
    printed: style.money.replace("{}", () => decimal(size).printed),
  });
  const count = (meaning: number, unit = ""): Value => ({ printed: `${meaning}${unit}`, meaning });
  /** From 1 to 10 to this power, with small ones as common as large. */
  const size = (power: number) => round(10 ** dice.between(0, power), dice.pick([0, 2, 2]));

  const person = () =>
    `${faker.person.firstName()} ${dice.fill(dice.chance(0.15) ? "@. " : "")}${faker.person.lastName()}`;
  const brand = () =>
    dice.pick([faker.person.lastName, faker.location.city, () => titleCase(faker.word.noun())])() +
    dice.fill(dice.chance(0.06) ? dice.pick([" ##", " 20##", "#", "'s", " & @"]) : "");
  const joined = () => `${brand()} ${dice.pick(["of", "for", "and", "de", "&", "of the"])} ${brand()}`;
  const company = () =>
    dice.chance(0.42)
      ? dice.pick([faker.company.name, faker.company.name, faker.company.name, joined])()
      : [
          brand(),
          dice.chance(0.3) && brand(),
          dice.chance(0.08) && `(${brand()})`,
          dice.chance(0.7) && faker.commerce.department(),
          dice.chance(0.3) && dice.pick(FILLERS.shops),
        ]
          .concat(
            dice.chance(0.6)
              ? dice.pick(
                  dice.chance(0.5) ? FILLERS.legalForms : (faker.definitions.company.legal_entity_type as string[]),
                )
              : [],
          )
          .filter(Boolean)
          .join(" ");

  function address() {
    const { town, code } = style.country;
    const state = town.includes("{s}") ? faker.location.state({ abbreviated: code !== "ID" && code !== "TR" }) : "";
    const parts = {
      street: cased(faker.location.streetAddress(dice.chance(0.25))),
      city: cased(faker.location.city()),
      state: cased(state),
      postcode: faker.location.zipCode(code === "US" && dice.chance(0.8) ? "#####" : undefined),
      country: dice.chance(0.25) ? cased(new Intl.DisplayNames(style.language, { type: "region" }).of(code) ?? "") : "",
    };
    const premises = (share: number) =>
      dice.chance(share) ? cased(dice.fill(dice.pick(FILLERS.premises)).replace("{}", brand)) : "";
    const before = premises(0.2);
    const district = dice.chance(0.15)
      ? cased(dice.pick([faker.location.street, faker.location.city])())
      : premises(0.1);
    // Some addresses go without their postcode, or without a comma.
    if (dice.chance(0.08)) parts.postcode = "";
    const last = town
      .replace(dice.chance(0.25) ? "," : "", "")
      .replace("{c}", parts.city)
      .replace("{s}", parts.state)
      .replace("{p}", parts.postcode);
    return {
      ...parts,
      address: [
        [before, parts.street].filter(Boolean).join(dice.pick([", ", ",\n", "\n"])),
        district,
        last,
        parts.country,
      ]
        .filter(Boolean)
        .join(dice.pick(["\n", "\n", ",\n"])),
    };
  }

  const texts: Record<string, () => string> = {
    code: () => dice.fill(dice.pick(dice.chance(0.75) ? CODES : MORE_CODES)),
    digits: () => dice.fill(dice.pick(["########", "##########", "######", "####-####-##", "### ### ###"])),
    taxId: () => dice.fill(dice.pick(TAX_IDS)),
    card: () => dice.fill(dice.pick(["************####", "XXXX XXXX XXXX ####", "xxxx####"])),
    iban: () => faker.finance.iban({ formatted: dice.chance(0.6) }),
    bic: () => faker.finance.bic(),
    phone: () =>
      faker.phone
        .number({ style: dice.pick(["human", "national", "national"]) })
        .replace(/ x\d+$/, "")
        .replace("-", dice.pick(["-", "-", "-", " - ", "- "])),
    email: () => faker.internet.email().toLowerCase(),
    website: () => `www.${faker.internet.domainName()}`,
    time: () =>
      `${dice.whole(1, 12)}:${dice.whole(10, 59)}${dice.pick(["", `:${dice.whole(10, 59)}`])}${dice.pick(["", "", " PM", " AM", "pm"])}`,
    person: () => cased(person()),
    firstName: () => cased(faker.person.firstName()),
    company: () => cased(company()),
    either: () => cased(dice.chance(0.6) ? company() : person()),
    shop: () => cased(dice.pick([company, brand, () => `${brand()} ${dice.pick(FILLERS.shops)}`])()),
    bank: () => cased(dice.pick([`${brand()} Bank`, `Bank of ${brand()}`, `${brand()} Credit Union`])),
    address: () => address().address,
    city: () => cased(faker.location.city()),
    country: () => cased(faker.location.country()),
    job: () => faker.person.jobTitle(),
    department: () => faker.commerce.department(),
    product: () => cased(dice.pick([faker.commerce.productName, faker.food.dish, faker.commerce.product])()),
    vehicle: () => faker.vehicle.vehicle(),
    phrase: () =>
      dice.pick([cased, cased, upper])(titleCase(faker.word.words({ count: { min: 1, max: 4 } }))) +
      dice.fill(dice.chance(0.2) ? dice.pick([" 20##", "-##", " @#", "/@@/###"]) : ""),
    sentence: () => `${faker.company.catchPhrase()} for ${faker.word.words({ count: { min: 2, max: 8 } })}`,
    narrative: () => cased(`${titleCase(faker.finance.transactionType())} ${company()}`),
  };
  const others: Record<string, () => Value> = {
    issued: () => date(0),
    earlier: () => date(-dice.whole(1, 45)),
    later: () => date(dice.pick([7, 14, 30, 30, dice.whole(1, 90)])),
    birth: () => date(-dice.whole(7000, 20_000)),
    year: () => count(new Date(issued).getUTCFullYear() - dice.whole(0, 1)),
    money: () => money(size(4)),
    decimal: () => decimal(size(3)),
    count: () => count(Math.round(size(1.8))),
    percent: () => count(dice.whole(2, 25), dice.pick(["%", " %"])),
    weight: () => count(Math.round(size(3)), dice.pick([" kg", " KG", " lbs", ""])),
    usage: () => count(Math.round(size(3)), dice.pick([" kWh", " m3", ""])),
    currency: () => ({ printed: currency[0], meaning: currency[0] }),
  };

  const of = (type: string): Value => others[type]?.() ?? { printed: texts[type]?.() ?? dice.pick(type.split("|")) };
  return { of, date, decimal, money, count, size, address };
}

export type ValueMaker = ReturnType<typeof valueMaker>;
