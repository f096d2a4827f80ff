import { mapValues } from "es-toolkit";
import { stemOf } from "@/lib/learning/spans/terms";
import { foldText } from "@/lib/values/text";

type Entry = {
  /** Words that documents and schemas use for one another, in a few languages. */
  synonyms: string;
  /** Names of fields that are of this sort, but that no synonym could caption. */
  narrower?: string;
  /** Further words that head such a column. */
  headings?: string;
  /** What the values of a field so named are. */
  holds?: "date" | "code" | "number";
};

const TOTAL = "total amount sum gesamt summe betrag importe montant totale totaal";
const AMOUNT_HEADINGS = "subtotal net extension ext fee value charge debit credit withdrawal deposit paid";

/** All that the learners know of what words mean, before any label. */
const ENTRIES = {
  identifier: {
    synonyms: "number num no nr nbr # id ref reference numero nummer code",
    narrower: "sku zip iban",
    headings: "item part stock art artnr",
    holds: "code",
  },
  invoice: { synonyms: "invoice inv bill rechnung facture factura fattura factuur" },
  order: { synonyms: "order po bestellung commande pedido", holds: "code" },
  account: { synonyms: "account acct" },
  phone: { synonyms: "phone tel telephone mobile", holds: "code" },

  date: { synonyms: "date dates dated day datum fecha data", narrower: "dob", headings: "posted", holds: "date" },
  start: { synonyms: "from start begin beginning", headings: "first", holds: "date" },
  end: { synonyms: "to end until through expiry expiration expires", headings: "thru last", holds: "date" },
  issue: { synonyms: "issue issued" },
  due: { synonyms: "due payable pay fällig échéance vencimiento" },

  total: { synonyms: TOTAL, narrower: "gross grand", headings: AMOUNT_HEADINGS, holds: "number" },
  subtotal: { synonyms: "subtotal zwischensumme", headings: `${TOTAL} ${AMOUNT_HEADINGS}`, holds: "number" },
  tax: { synonyms: "tax vat gst mwst ust tva iva btw", holds: "number" },
  balance: { synonyms: "balance saldo solde", holds: "number" },
  debit: { synonyms: "debit withdrawal soll", headings: "out payments", holds: "number" },
  credit: { synonyms: "credit deposit haben", headings: "in receipts", holds: "number" },
  fee: { synonyms: "fee", holds: "number" },
  price: {
    synonyms: "price preis prix precio",
    narrower: "rate cost",
    headings: "unit each einzelpreis",
    holds: "number",
  },
  quantity: {
    synonyms: "quantity qty menge anzahl quantité qté cantidad",
    narrower: "count hours",
    headings: "units hrs",
    holds: "number",
  },

  customer: { synonyms: "customer client buyer bill billed sold kunde cliente" },
  vendor: { synonyms: "vendor supplier seller merchant from", narrower: "issuer company" },
  address: { synonyms: "address adresse anschrift dirección" },
  street: { synonyms: "street" },
  description: {
    synonyms: "description desc bezeichnung beschreibung désignation descripción concepto",
    narrower: "item name product service details particulars narrative title",
    headings: "article activity transaction memo",
  },
} satisfies Record<string, Entry>;

export type Concept = keyof typeof ENTRIES;

const wordsIn = (...lists: (string | undefined)[]) =>
  lists.flatMap((list) => list?.split(" ") ?? []).map((word) => foldText(word) || word);

export const LEXICON = mapValues(ENTRIES, ({ synonyms, narrower, headings, holds }: Entry) => ({
  holds,
  /** As stems. */
  synonyms: wordsIn(synonyms).map(stemOf),
  /** The stems by which a field's name means this. */
  names: wordsIn(synonyms, narrower).map(stemOf),
  /** As whole words. */
  headings: wordsIn(synonyms, narrower, headings),
}));

/** What the stems of a field's name mean, in their order. */
export const conceptsOf = (stems: string[]): Concept[] =>
  stems.flatMap((stem) =>
    (Object.keys(LEXICON) as Concept[]).filter((concept) => LEXICON[concept].names.includes(stem)),
  );

/** Words on the lines of a table that sum it up or carry it over, and are no row. */
export const SUMMARY_WORDS = wordsIn(
  "total subtotal balance tax vat discount carried brought forward summe zwischensumme gesamtbetrag übertrag page",
);
