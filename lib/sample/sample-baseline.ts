/** A config such as a team might write for the sample: the field names, a few patterns, and nothing learned. */
export const SAMPLE_BASELINE = {
  name: "Example baseline",
  reason: "An example that comes with the sample, standing in for the config that a team uses today.",
  patch: {
    extract: {
      fields: {
        invoice_number: { pattern: String.raw`(?:Invoice no\.|Rechnung Nr\.|Invoice) +([A-Z]+-?\d[\w-]+)` },
        purchase_order: { pattern: String.raw`(?:Customer ref\.|Ihr Zeichen) +(\S+)` },
        tax: { pattern: String.raw`(?i)(?:sales tax|VAT|MwSt\.|tax)[^%\n]{0,12}%\)? +[$£€]?([\d.,]+)` },
        total: { pattern: String.raw`(?i)(?:^ *total|invoice total|grand total|Gesamtbetrag) +[$£€]?([\d.,]+)` },
      },
    },
  },
};
