import type { Naming } from "@/lib/learning/features/names";
import type { Sense } from "@/lib/learning/features/sense";
import { stemOf } from "@/lib/learning/spans/terms";
import { foldText } from "@/lib/values/text";

const stemsOf = (words: string) => words.split(" ").map((word) => stemOf(foldText(word) || word));

/** The words that version 1 took for one another. Its weights were learned with these, and with no others. */
const SYNONYMS = [
  "number num no nr nbr # id ref reference numero nummer code",
  "date dates dated day datum fecha data",
  "invoice inv bill rechnung facture factura fattura factuur",
  "order po bestellung commande pedido",
  "account acct",
  "phone tel telephone mobile",
  "from start begin beginning",
  "to end until through expiry expiration expires",
  "issue issued",
  "due payable pay fällig échéance vencimiento",
  "total amount sum gesamt summe betrag importe montant totale totaal",
  "subtotal zwischensumme",
  "tax vat gst mwst ust tva iva btw",
  "balance saldo solde",
  "debit withdrawal soll",
  "credit deposit haben",
  "price preis prix precio",
  "quantity qty menge anzahl quantité qté cantidad",
  "customer client buyer bill billed sold kunde cliente",
  "vendor supplier seller merchant from",
  "address adresse anschrift dirección",
  "description desc bezeichnung beschreibung désignation descripción concepto",
].map(stemsOf);

const COMMON = new Set([...SYNONYMS[0], ...SYNONYMS[1], ...stemsOf("amount name from to start end value")]);

export const senseFromVersion1 = (naming: Naming): Sense => ({
  ...naming,
  parts: naming.name.map((stem) => ({
    stem,
    synonyms: SYNONYMS.filter((words) => words.includes(stem)).flat(),
    weight: COMMON.has(stem) ? 0.5 : 1,
  })),
  described: [],
  quoted: [],
  holds: "text",
});
