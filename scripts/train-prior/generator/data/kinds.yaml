# Kinds of document, in the facts of facts.txt. Model-written. A fact or a party that ends in ? is in only some layouts.
# titles: by language, as in facts.txt. parties: the issuer first. roll: printed on a till roll. share: how often it is drawn.
# text: paragraphs, with {fact}, {party} or {party.part} for a value and [one|another] for a choice. Those are in English.
# heldOut: never trained on.
invoice:
  share: 6
  titles: Invoice|Tax Invoice|Invoice|Bill ; Rechnung ; Facture ; Factura ; Fattura ; Fatura ; Factuur
  parties: vendor customer shipTo?
  facts: number date dueDate? poNumber? customerNumber? orderDate? deliveryDate? terms? method? salesperson? reference? period? project? via? contact? currency?
  closing: iban? bic? bank? routing? notes?
  table: items
  totals: sale
credit_note:
  titles: Credit Note|Credit Memo ; Gutschrift ; Avoir ; Abono ; Nota di credito ; Nota de crédito ; Creditnota
  parties: vendor customer
  facts: number date customerNumber? poNumber? reference? contact? currency?
  closing: iban? notes?
  table: items
  totals: sale
quote:
  titles: Quote|Quotation|Estimate ; Angebot ; Devis ; Presupuesto ; Preventivo ; Orçamento ; Offerte
  parties: vendor customer
  facts: number date expiry? project? salesperson? terms? customerNumber? incoterms? currency?
  closing: notes? approver?
  table: items
  totals: sale
order:
  share: 2
  titles: Purchase Order|Order ; Bestellung ; Commande ; Pedido ; Ordine ; Pedido ; Order
  parties: buyer supplier shipTo? agent?
  facts: number date deliveryDate? terms? via? incoterms? contact? department? contractNumber? period? product? currency?
  closing: approver? notes?
  table: items
  totals: sale
delivery_note:
  titles: Delivery Note|Packing Slip|Packing List ; Lieferschein ; Bon de livraison ; Albarán ; Documento di trasporto ; Guia de remessa ; Pakbon
  parties: vendor customer shipTo?
  facts: number date poNumber? orderDate? tracking? via? weight? packages? customerNumber? madeIn?
  table: goods
receipt:
  share: 6
  roll: true
  titles: Receipt|Sales Receipt|Tax Invoice|Cash Sale|Invoice ; Quittung|Beleg ; Ticket|Reçu ; Ticket|Recibo ; Scontrino ; Recibo|Cupom ; Kassabon
  parties: shop
  facts: number? date time? cashier? register? transaction?
  closing: card? approval? method? currency?
  table: items
  totals: till
check:
  share: 2
  roll: true
  titles: Check|Bill|Guest Check ; Rechnung ; Addition ; Cuenta ; Conto ; Conta ; Rekening
  parties: shop
  facts: number? date time? cashier? table? guests?
  closing: card? approval?
  table: items
  totals: till
statement:
  share: 3
  titles: Statement|Account Statement|Bank Statement ; Kontoauszug ; Relevé ; Extracto ; Estratto conto ; Extrato ; Afschrift
  parties: institution holder
  facts: accountNumber date? period iban? bic? routing? number? interestRate? limit? minimum? dueDate? currency?
  table: transactions
  totals: account
bill:
  share: 2
  titles: Bill|Electricity Bill|Water Bill ; Abrechnung ; Facture ; Factura ; Bolletta ; Fatura ; Nota
  parties: vendor customer
  facts: accountNumber date dueDate period number? meter? usage? site? contractNumber? opening?
  closing: iban? reference?
  table: charges
  totals: sale
payslip:
  share: 2
  titles: Payslip|Earnings Statement|Pay Stub ; Gehaltsabrechnung ; Bulletin de paie ; Nómina ; Busta paga ; Recibo de vencimento ; Loonstrook
  parties: employer employee
  facts: employeeNumber? payDate period job? department? birth? method? accountNumber? year?
  table: charges
  totals: pay
waybill:
  share: 2
  titles: Bill of Lading|Waybill ; Frachtbrief ; Connaissement ; Conocimiento de embarque
  parties: carrier shipper consignee notify?
  facts: number date vessel? origin destination container? weight? packages? booking? incoterms? product? madeIn?
  table: goods
report:
  titles: Laboratory Report|Test Report|Report ; Befund ; Compte rendu ; Informe ; Referto ; Laudo ; Rapport
  parties: laboratory patient
  facts: number? date patientNumber? birth? age? sex? doctor? collected? received? status? lot?
  closing: approver?
  table: results
application:
  share: 2
  titles: Application|Application Form|Registration Form ; Antrag ; Demande ; Solicitud ; Domanda ; Requerimento ; Aanvraag
  parties: authority applicant employer?
  facts: number? date birth? birthplace? nationality? sex? passport? job? income? fee? year? effective?
  closing: approver? received?
ticket:
  titles: Ticket|Booking Confirmation|Itinerary ; Fahrkarte ; Billet ; Billete ; Biglietto ; Bilhete ; Ticket
  parties: carrier passenger agent?
  facts: number? booking date flight? origin destination departure time? status? method? currency?
  table: charges
  totals: sale
remittance:
  titles: Remittance Advice|Payment Advice ; Zahlungsavis ; Avis de paiement ; Aviso de pago
  parties: payer payee
  facts: number? payDate method? reference? accountNumber? bank? total currency?
  table: transactions
certificate:
  titles: Certificate|Certificate of Conformity|Certificate of Completion
  parties: authority recipient?
  facts: number date expiry? lot? serial?
  closing: approver?
  text:
    - "This is to certify that {product} [made|supplied] by {supplier} [meets|conforms to] the requirements that apply to it."
    - "[This certificate|It] [takes effect on|is effective from|is valid from] {effective}."
letter:
  share: 2
  titles: Notice|Letter|Reminder
  parties: sender recipient
  facts: date reference? subject? customerNumber?
  closing: approver?
  text:
    - "[We are writing about|Thank you for your letter about|Please refer to] your account [number|no.] {accountNumber}, [on which|where] [the amount due is|there is an outstanding balance of] {owed}."
    - "[Payment is due by|Please pay by|We ask you to pay no later than] {dueDate}. [A fee of|A late fee of] {fee} [applies|will be charged] after that day."
    - "[If you have any questions, please contact|Your contact is] {contact} [at our office|during business hours]."
article:
  titles: Working Paper|Memorandum|Annual Review
  parties: authority
  facts: subject author date department? number? year?
  text:
    - "[In the year under review|Over the period], [income|total income] [was|rose to|came to] {income}, at an interest rate of {interestRate}."
form:
  share: 5
  titles: Form|Record|Summary|Notice|Declaration|Worksheet
  parties: authority applicant?
  facts: number? date? status?
  madeUp: 12

folio:
  heldOut: true
  titles: Folio|Guest Folio ; Hotelrechnung ; Note ; Factura
  parties: hotel guest
  facts: number date arrival departure room booking? guests? cashier? method?
  table: charges
  totals: sale
policy:
  heldOut: true
  titles: Policy Schedule|Declarations ; Versicherungsschein ; Conditions particulières ; Póliza
  parties: insurer insured agent?
  facts: policyNumber date effective expiry premium deductible? vehicle? plate?
lease:
  heldOut: true
  titles: Lease Summary|Tenancy Schedule ; Mietvertrag ; Bail ; Arrendamiento
  parties: agent landlord tenant
  facts: number? date period rent deposit? site
  closing: iban? bank?
parking_receipt:
  heldOut: true
  roll: true
  titles: Parking Receipt|Receipt ; Parkschein ; Reçu ; Recibo
  parties: shop
  facts: number date time plate? transaction?
  closing: card? approval?
  table: charges
  totals: till
