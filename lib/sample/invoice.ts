import { sumBy } from "es-toolkit";
import type { Random } from "@/lib/random";
import { writeDate } from "@/lib/values/dates";
import type { JsonObject } from "@/lib/values/json";

/** Money is in cents throughout. */
type Item = { code: string | null; description: string; quantity: number; price: number; amount: number };
export type Party = { name: string; street: string; town: string };

export type Vendor = Party & {
  currency: "USD" | "GBP" | "EUR";
  taxRate: number;
  /** `#` stands for a digit. With no `itemCode`, items have no codes. */
  invoiceNumber: string;
  itemCode?: string;
  /** Descriptions, each with its usual price. */
  catalogue: [string, number][];
  /** Added to a description now and then, so that not all of them can be known by heart. */
  variants: string[];
  printsDueDate: boolean;
};

export type Invoice = ReturnType<typeof inventInvoice>;

export function dice(random: Random) {
  const between = (low: number, high: number) => low + Math.floor(random() * (high - low + 1));
  return {
    between,
    chance: (share: number) => random() < share,
    pick: <T>(items: readonly T[]): T => items[between(0, items.length - 1)],
    digits: (pattern: string) =>
      pattern.replace(/#+/g, ({ length }) => `${between(10 ** (length - 1), 10 ** length - 1)}`),
  };
}
export type Dice = ReturnType<typeof dice>;

const NAMES =
  "Wobblegate Fernwhistle Oddmarrow Puddlewick Snickerby Thistledew Gloamridge Marmalark Zephyrwood Crumbleton Velvetoad Inkwhistle Dozybrook Hobnail-Finch".split(
    " ",
  );
const TRADES = [
  "Bakery",
  "Robotics",
  "Dental Group",
  "Book Bindery",
  "Observatory",
  "Cycle Works",
  "Puppet Theatre",
  "Seed Library",
  "Tea Rooms",
  "Kite Makers",
];
const FORMS = ["", "", " Ltd", " LLC", " Inc.", " & Co."];
const STREETS = ["Nonesuch", "Makebelieve", "Figment", "Tall Tale", "Daydream", "Placeholder", "Old Fable", "Moonbeam"];
const WAYS = ["Street", "Lane", "Road", "Avenue", "Way", "Court"];
const TOWNS = ["Exampleton", "Fableford", "Port Pretend", "Little Nowhere", "Mocksville Heights", "Sampleby"];

const inventParty = ({ pick, between, digits }: Dice): Party => ({
  name: `${pick(NAMES)} ${pick(TRADES)}${pick(FORMS)}`,
  street: `${between(2, 940)} ${pick(STREETS)} ${pick(WAYS)}`,
  town: `${pick(TOWNS)} ${digits("#####")}`,
});

function inventItem(vendor: Vendor, { pick, between, chance, digits }: Dice): Item {
  const [name, usualPrice] = pick(vendor.catalogue);
  const price = Math.round((usualPrice * between(85, 120)) / 5) * 5;
  const quantity = chance(0.25) ? 1 : between(2, usualPrice < 30 ? 48 : 9);
  const description = chance(0.45) ? `${name}, ${pick(vendor.variants)}` : name;
  return {
    code: vendor.itemCode ? digits(vendor.itemCode) : null,
    description,
    quantity,
    price,
    amount: quantity * price,
  };
}

/** Days are counted from 1 January 2024. */
export function printDay(day: number, pattern?: string): string {
  const date = new Date(Date.UTC(2024, 0, 1 + day));
  return writeDate({ year: date.getUTCFullYear(), month: date.getUTCMonth() + 1, day: date.getUTCDate() }, pattern);
}

export function inventInvoice(vendor: Vendor, roll: Dice, mayBeLong: boolean) {
  const { between, chance, digits, pick } = roll;
  const length = mayBeLong && chance(0.2) ? between(22, 38) : between(1, 8);
  const items = Array.from({ length }, () => inventItem(vendor, roll));
  const subtotal = sumBy(items, ({ amount }) => amount);
  const discount = chance(0.25) ? Math.round(subtotal * 0.05) : 0;
  const delivery = chance(0.4) ? between(9, 60) * 50 : 0;
  const tax = chance(0.88) ? Math.round((subtotal - discount + delivery) * vendor.taxRate) : null;
  const total = subtotal - discount + delivery + (tax ?? 0);
  const [issued, terms, customer] = [between(20, 640), pick([14, 30, 30, 45]), inventParty(roll)];
  return {
    vendor,
    number: digits(vendor.invoiceNumber),
    account: digits("######"),
    purchaseOrder: chance(0.7) ? digits(pick(["PO-#####", "45########", "####/##", "P######"])) : null,
    customer,
    shipTo: chance(0.5) ? customer : inventParty(roll),
    issued,
    terms,
    due: issued + terms,
    ordered: issued - between(4, 19),
    shipped: issued - between(0, 3),
    items,
    subtotal,
    discount,
    delivery,
    tax,
    total,
    paid: chance(0.3) ? Math.floor((total * between(20, 60)) / 1e4) * 100 : 0,
  };
}

export function labelOf(invoice: Invoice): JsonObject {
  const { vendor, customer, tax } = invoice;
  return {
    vendor: vendor.name,
    invoice_number: invoice.number,
    issue_date: printDay(invoice.issued),
    due_date: vendor.printsDueDate ? printDay(invoice.due) : null,
    purchase_order: invoice.purchaseOrder,
    customer: { name: customer.name, street: customer.street },
    currency: vendor.currency,
    tax: tax === null ? null : tax / 100,
    total: invoice.total / 100,
    line_items: invoice.items.map(({ code, description, quantity, price, amount }) => ({
      code,
      description,
      quantity,
      unit_price: price / 100,
      amount: amount / 100,
    })),
  };
}
