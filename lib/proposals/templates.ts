import type { Concept } from "@/lib/learning/lexicon/lexicon";
import type { Field } from "@/lib/schema/schema";
import { tableField as table, valueField } from "./proposal";

/** The usual fields of a common kind of document. Model-written. */
export type Template = {
  label: string;
  /** What such a document calls itself, or else is sure to mention. */
  signs: Concept[];
  fields: Field[];
};

const text = (name: string, description: string) => valueField(name, "text", description);
const date = (name: string, description: string) => valueField(name, "date", description);
const amount = (name: string, description: string) => valueField(name, "amount", description);
const number = (name: string, description: string) => valueField(name, "number", description);

const currency = text("currency", "The currency of the amounts, as an ISO 4217 code.");
const totals = [
  amount("subtotal", "The sum before tax."),
  amount("tax", "The amount of tax, such as VAT or sales tax."),
  amount("total", "The total amount, tax included."),
  currency,
];
const lineItems = table(
  "line_items",
  [
    text("description", "The product or service."),
    number("quantity", "How many units."),
    amount("unit_price", "The price of one unit."),
    amount("amount", "The total of the line."),
  ],
  "One row for each product or service.",
);
const vendor = [
  text("vendor_name", "The company that sells."),
  text("vendor_address", "The postal address of the company that sells."),
];
const customer = [
  text("customer_name", "The person or company that is billed."),
  text("customer_address", "The postal address of the customer."),
];
const period = (of: string) => [
  date("period_start", `The first day of the ${of} period.`),
  date("period_end", `The last day of the ${of} period.`),
];

export const TEMPLATES: Template[] = [
  {
    label: "Invoice",
    signs: ["invoice"],
    fields: [
      text("invoice_number", "The number that the vendor gave the invoice."),
      date("invoice_date", "The date on which the invoice was issued."),
      date("due_date", "The date by which it must be paid."),
      text("order_number", "The number of the customer's purchase order."),
      ...vendor,
      text("vendor_tax_id", "The vendor's VAT or tax number."),
      ...customer,
      ...totals,
      lineItems,
    ],
  },
  {
    label: "Receipt",
    signs: ["receipt", "cash", "change", "cashier"],
    fields: [
      text("merchant_name", "The shop or restaurant that issued the receipt."),
      text("merchant_address", "The postal address of the shop."),
      text("receipt_number", "The number of the receipt."),
      date("date", "The date of the purchase."),
      text("time", "The time of the purchase."),
      ...totals,
      text("payment_method", "How it was paid, such as cash or card."),
      lineItems,
    ],
  },
  {
    label: "Purchase order",
    signs: ["order"],
    fields: [
      text("order_number", "The number of the purchase order."),
      date("order_date", "The date on which the order was placed."),
      date("delivery_date", "The date by which the goods are to be delivered."),
      text("buyer_name", "The company that places the order."),
      ...vendor,
      text("ship_to_address", "The address that the goods are delivered to."),
      text("payment_terms", "The terms of payment, such as Net 30."),
      ...totals,
      lineItems,
    ],
  },
  {
    label: "Quote",
    signs: ["quote"],
    fields: [
      text("quote_number", "The number of the quote or estimate."),
      date("quote_date", "The date on which the quote was issued."),
      date("valid_until", "The date on which the quote expires."),
      ...vendor,
      ...customer,
      ...totals,
      lineItems,
    ],
  },
  {
    label: "Bank statement",
    signs: ["statement", "balance"],
    fields: [
      text("bank_name", "The bank that issued the statement."),
      text("account_holder", "The name of the customer who holds the account."),
      text("account_number", "The number of the account, or its IBAN."),
      ...period("statement"),
      amount("opening_balance", "The balance at the start of the period."),
      amount("closing_balance", "The balance at the end of the period."),
      currency,
      table(
        "transactions",
        [
          date("date", "The date of the transaction."),
          text("description", "Who paid or was paid, and what for."),
          amount("amount", "The amount that was paid in or out."),
          amount("balance", "The balance after the transaction."),
        ],
        "One row for each payment in or out.",
      ),
    ],
  },
  {
    label: "Contract",
    signs: ["contract"],
    fields: [
      text("title", "The title of the agreement."),
      {
        id: "parties",
        name: "parties",
        kind: "list",
        description: "The names of the companies or people that are parties to the agreement.",
        item: valueField("item", "text"),
      },
      date("effective_date", "The date on which the agreement takes effect."),
      date("expiration_date", "The date on which the agreement ends."),
      valueField("term", "duration", "How long the agreement lasts."),
      valueField("notice_period", "duration", "How much notice a party must give to terminate it."),
      text("governing_law", "The state or country whose law governs the agreement."),
    ],
  },
  {
    label: "Payslip",
    signs: ["earnings", "employee", "deduction"],
    fields: [
      text("employer_name", "The company that pays."),
      text("employee_name", "The person who is paid."),
      text("employee_number", "The employee's payroll number."),
      ...period("pay"),
      date("pay_date", "The date of the payment."),
      amount("gross_pay", "The pay before deductions."),
      amount("total_deductions", "The sum of the taxes and other deductions."),
      amount("net_pay", "The pay after deductions."),
      currency,
    ],
  },
  {
    label: "Utility bill",
    signs: ["usage", "meter"],
    fields: [
      text("provider_name", "The company that supplies the electricity, gas, water or phone line."),
      ...customer,
      text("account_number", "The customer's account number."),
      date("bill_date", "The date on which the bill was issued."),
      date("due_date", "The date by which it must be paid."),
      ...period("billing"),
      number("usage", "How much was used in the period, without its unit."),
      amount("amount_due", "The total to pay."),
      currency,
    ],
  },
  {
    label: "Bill of lading",
    signs: ["waybill"],
    fields: [
      text("bill_of_lading_number", "The number of the bill of lading or waybill."),
      date("issue_date", "The date on which it was issued."),
      text("shipper_name", "The company that sends the goods."),
      text("consignee_name", "The company that receives the goods."),
      text("carrier_name", "The company that carries the goods."),
      text("origin", "The port or place of loading."),
      text("destination", "The port or place of discharge."),
      table(
        "goods",
        [
          text("description", "What the goods are."),
          number("quantity", "How many packages."),
          number("weight", "The gross weight, without its unit."),
        ],
        "One row for each kind of goods.",
      ),
    ],
  },
];

/** What is looked for in documents of no common kind. */
export const ANY_DOCUMENT: Field[] = [
  date("date", "The date of the document."),
  text("issuer_name", "The company or organization that issued the document."),
  text("issuer_address", "The postal address of the issuer."),
  currency,
];

/** What many kinds of document have beyond their template. These are offered where nothing else has the value. */
export const OFTEN_THERE: Field[] = [
  ...ANY_DOCUMENT,
  text("document_number", "The number or reference of the document."),
  text("recipient_name", "The person or company that the document is addressed to."),
  text("recipient_address", "The postal address of the recipient."),
  text("account_number", "The number of the customer's account."),
  text("payment_terms", "The terms of payment."),
  text("payment_method", "How it was paid."),
  amount("total", "The total amount."),
];
