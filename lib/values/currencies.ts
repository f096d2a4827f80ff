import { memoize, once } from "es-toolkit";

/** Signs in local use that English, and so `Intl` in English, does not give. */
const LOCAL_SIGNS: Record<string, string> = {
  Fr: "CHF",
  円: "JPY",
  元: "CNY TWD",
  원: "KRW",
  лв: "BGN",
  руб: "RUB",
  грн: "UAH",
  Ksh: "KES",
  CFA: "XOF XAF",
  FCFA: "XAF XOF",
  $US: "USD",
  $CA: "CAD",
};
const MOST_TRADED = "USD EUR JPY GBP CNY AUD CAD HKD SGD SEK KRW NOK NZD MXN DKK".split(" ");

const moneyFormat = (currency: string) =>
  new Intl.NumberFormat("en", { style: "currency", currency, currencyDisplay: "narrowSymbol" });

const codes = once(() => Intl.supportedValuesOf("currency"));

const signOf = memoize(
  (code: string) =>
    moneyFormat(code)
      .formatToParts(1)
      .find(({ type }) => type === "currency")?.value,
);

const currencies = once(() => new Set([...codes(), ...codes().map(signOf), ...Object.keys(LOCAL_SIGNS)]));

/** The ISO 4217 codes that a sign or a code can stand for, the most traded first. */
export const currenciesOf = memoize((text: string): string[] => {
  const sign = text.normalize("NFKC").replace(/\.$/, "");
  if (codes().includes(sign)) return [sign];
  if (Object.hasOwn(LOCAL_SIGNS, sign)) return LOCAL_SIGNS[sign].split(" ");
  // The letters before a sign begin its code, as in HK$.
  const [, letters = "", bare = sign] = sign === "R$" ? [] : (/^([A-Z]+)(\p{Sc})$/u.exec(sign) ?? []);
  const fits = (code: string) => signOf(code) === bare && code.startsWith(letters);
  const traded = MOST_TRADED.filter(fits);
  return traded.length > 0 ? traded : codes().filter(fits);
});

export const isCurrency = (text: string): boolean =>
  /^[A-Z]{0,3}\p{Sc}$/u.test(text) || (text.length <= 5 && currencies().has(text.replace(/\.$/, "")));

/** Whether a currency's amounts have three decimals, as most dinars do. */
export const hasThousandths = memoize(
  (currency: string): boolean =>
    codes().includes(currency) && moneyFormat(currency).resolvedOptions().maximumFractionDigits === 3,
);
