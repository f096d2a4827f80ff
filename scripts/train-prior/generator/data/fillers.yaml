# Text that states no fact. Model-written. # is a digit.
greetings:
  en:
    [
      Welcome,
      Welcome to,
      Thank you for shopping with us,
      Customer Copy,
      Fresh every day,
      Open 7 days a week,
      "Save more, live well",
      Duplicate,
      "Store ####",
      Original,
      "*** COPY ***",
      "Quality since 19##",
    ]
  de: [Herzlich willkommen, Kundenbeleg, "Filiale ####", Original]
  fr: [Bienvenue, Ticket client, Ouvert du lundi au samedi, Duplicata]
  es: [Bienvenido, Copia para el cliente, "Tienda ###"]
  it: [Benvenuti, Copia cliente]
  pt: [Bem-vindo, Via do cliente]
  nl: [Welkom, Kopie klant]
smallPrint:
  en:
    - Thank you for your business!
    - Thank you. Please come again.
    - "Goods may be returned within ## days of the date of purchase with this receipt."
    - "Payment is due within ## days of the invoice date. Interest of #.#% a month is charged on any overdue amount."
    - Please quote the number above in all correspondence.
    - All prices include tax where it applies.
    - "Tell us how we did and you could win #00.00 in vouchers."
    - This document was produced by computer and needs no signature.
    - If your name or address has changed, please tell our customer service team.
    - The total shown is subject to our Terms and Conditions of Sale, a copy of which is available on request.
    - "Opening hours Mon-Fri 0#:00 - 1#:30"
    - "Form ###-# (Rev. 0#/1#/201#)"
    - "The company accepts no liability for loss or damage that is not reported in writing to the Head Office within # days of delivery."
  de:
    [
      Vielen Dank für Ihren Auftrag!,
      "Zahlbar innerhalb von 1# Tagen ohne Abzug.",
      Bitte geben Sie bei der Zahlung die Rechnungsnummer an.,
      Die Ware bleibt bis zur vollständigen Bezahlung unser Eigentum.,
    ]
  fr:
    [
      Merci de votre visite.,
      "En cas de retard de paiement, une indemnité de 40,00 € est due pour frais de recouvrement.",
      "Société au capital de ## 000 €",
      Pas d'escompte pour paiement anticipé.,
    ]
  es: [Gracias por su compra., "Se admiten devoluciones en un plazo de ## días desde la fecha de compra.", IVA incluido]
  it: [Grazie e arrivederci., "Pagamento entro ## giorni dalla data della fattura."]
  pt: [Obrigado pela preferência., "Trocas em até ## dias com este documento."]
  nl: [Bedankt en tot ziens., "Graag betalen binnen ## dagen onder vermelding van het factuurnummer."]
page:
  {
    en: Page 1 of 1,
    de: Seite 1 von 1,
    fr: Page 1 / 1,
    es: Página 1 de 1,
    it: Pagina 1 di 1,
    pt: Página 1 de 1,
    nl: Pagina 1 van 1,
  }
ranges: { en: [to, through], de: [bis], fr: [au], es: [al, a], it: [al], pt: [a], nl: [t/m, tot] }
shops:
  [
    Market,
    Cafe,
    Restaurant,
    Pharmacy,
    Hardware,
    Grill,
    Bakery,
    Books,
    Trading,
    Store,
    Bar,
    Kitchen,
    Garage,
    Foods,
    Pizza,
    Outlet,
    Deli,
  ]
legalForms:
  [
    Ltd,
    Inc.,
    LLC,
    Pty Ltd,
    Pte Ltd,
    Pvt. Ltd.,
    Sdn Bhd,
    "Co., Ltd.",
    "& Co.",
    GmbH,
    S.A.,
    B.V.,
    AB,
    Sp. z o.o.,
    Limited,
    Corp.,
  ]
# The last word of a made-up fact's name and caption, by its type.
heads:
  code: [number, no, id, code, ref, ""]
  digits: [number, no, id]
  earlier: [date, date, "on"]
  money: [amount, fee, cost, total, value, charge, price, ""]
  count: [count, quantity, ""]
  decimal: [value, level, score, reading, ""]
  percent: [rate, percent]
  person: [name, officer, manager, ""]
  company: [name, company, "", "", ""]
  phrase: [type, name, description, category, "", "", ""]
  city: [location, place, city]
  time: [time]
# Words that make a caption another's.
qualifiers:
  [ref, code, type, group, office, revision, class, category, handling, level, region, cycle, option, plan, version]
# {} is a caption of the document.
conditions:
  - "The {} shown on this document is subject to the approval of the Company."
  - "Any change to the {} must be made in writing at least ## days before the {} takes effect."
  - "Unless the Company agrees otherwise, neither the {} nor the {} may be transferred to a Third Party."
  - "We accept no responsibility for errors in the {}. Upon request, a corrected {} will be sent to you."
  - "A charge of ##.00 applies if the {} is not received by our Accounts Office in good time."
  - "These terms replace all earlier ones, including those of 0#/1#/201#, and apply to each {} and {} named above."
# Lines of an address besides its street and town. {} is a name.
premises:
  [
    "Unit ##",
    "Lot ###",
    "Level #, {} Tower",
    "{} House",
    "{} Business Park",
    "Ground Floor, {} Mall",
    "Block @, {} Centre",
    "PO Box #####",
    "Shop @-##",
    "{} Industrial Estate",
    "No. ##-@",
  ]
# What a card terminal prints.
terminal:
  [
    "AID A00000000#####",
    "TID ########",
    "MID ###########",
    "Batch ###### Trace ######",
    "#### #### #### #### ##",
    "APPROVED",
    "Points earned ###",
    "Chip read",
  ]
# What an official form adds to a caption.
explanations:
  [
    (see instructions),
    (if any),
    as shown on your records,
    for the whole of this period,
    "(enter in full)",
    or other applicable entry,
  ]
# What people add to a description. {} is another fact of the document.
asides:
  - as it is printed on the document
  - "usually in the header, near the {}"
  - "Return null if it is not present"
  - "not the {}"
  - "It may differ from the {}"
  - exactly as shown, with any prefix
  - "if one is given together with the {}"
