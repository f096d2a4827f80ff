import { memoize, once } from "es-toolkit";

/** Signs in local use that English, and so `Intl` in English, does not give. */
const LOCAL_SIGNS = ["Fr", "円", "元", "원", "лв", "руб", "грн", "Ksh", "CFA", "FCFA", "$US", "$CA"];

const moneyFormat = (currency: string) =>
  new Intl.NumberFormat("en", { style: "currency", currency, currencyDisplay: "narrowSymbol" });

const codes = once(() => Intl.supportedValuesOf("currency"));

const currencies = once(() => {
  const signs = codes().map((code) =>
    moneyFormat(code)
      .formatToParts(1)
      .find(({ type }) => type === "currency"),
  );
  return new Set([...codes(), ...signs.map((sign) => sign?.value), ...LOCAL_SIGNS]);
});

export const isCurrency = (text: string): boolean =>
  /^[A-Z]{0,3}\p{Sc}$/u.test(text) || (text.length <= 5 && currencies().has(text.replace(/\.$/, "")));

/** Whether a currency's amounts have three decimals, as most dinars do. */
export const hasThousandths = memoize(
  (currency: string): boolean =>
    codes().includes(currency) && moneyFormat(currency).resolvedOptions().maximumFractionDigits === 3,
);
