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
service_agreement:
  share: 2
  titles: Services Agreement|Consulting Agreement|Maintenance Contract|Supply Agreement
  parties: supplier
  facts: contractNumber?
  text:
    - "This [Agreement|Contract] [(the “Agreement”) |]is [made|entered into|dated] [on|as of] {signed}[,|] [by and between|between] {supplier}[, a corporation|, a limited company|] [with its offices at|of|whose address is] {supplier.address} [(the “Supplier”)|(“Supplier”)], and {buyer}[, of {buyer.address}|] [(the “Customer”)|(“Customer”)]."
    - "[WHEREAS, the|The] Supplier is in the business of providing the Services, and the Customer wishes to obtain them on the terms of this Agreement and its Schedules."
    - "[Term. |]This Agreement [takes effect|commences|is effective] on {effective} [(the “Effective Date”) |]and [expires on|continues until|ends on] {expiry}[, unless it is terminated earlier|]."
    - "[Fees. |]The Customer shall pay [a fee of|the Supplier a fee of] {fee} within [15|30|45] days of each invoice. The Supplier’s liability is limited to [$50,000|the Fees paid]."
    - "[Notices. |]Each Party shall give any Notice in writing, and it takes effect [3|5|10] Business Days after it is sent. Neither Party may assign its rights under Section [4|7|9.2] without the consent of the other, and no Affiliate of a Party has any right under this Agreement."
    - "[Governing Law. |Applicable Law. |][This Agreement is governed by the laws of {law}[, without regard to its rules on conflicts of law|].|The laws of {law} [apply to|govern] this Agreement and any dispute about it.]"
employment_agreement:
  titles: Employment Agreement|Contract of Employment|Offer of Employment
  parties: employer
  facts: employeeNumber?
  text:
    - "This [Agreement|Contract] [(the “Agreement”) |]is [made|entered into|dated] [on|as of] {signed}[,|] [by and between|between] {employer}[, a corporation|, a limited company|] [with its offices at|of|whose address is] {employer.address} [(the “Employer”)|(“Employer”)], and {employee}[, of {employee.address}|] [(the “Employee”)|(“Employee”)]."
    - "[Duties. |]The Employee [shall serve as|is employed as|will hold the position of] {job}, [starting on|with effect from] {effective}, and reports to the Board of Directors."
    - "[Pay. |]The Employer shall pay [a salary of|an annual base salary of] {salary}, in [12|26] equal instalments. The Employee has [20|25] days of paid leave a year."
    - "[Notices. |]Each Party shall give any Notice in writing, and it takes effect [3|5|10] Business Days after it is sent. Neither Party may assign its rights under Section [4|7|9.2] without the consent of the other, and no Affiliate of a Party has any right under this Agreement."
    - "[Governing Law. |Applicable Law. |][This Agreement is governed by the laws of {law}[, without regard to its rules on conflicts of law|].|The laws of {law} [apply to|govern] this Agreement and any dispute about it.]"
loan_agreement:
  titles: Loan Agreement|Credit Agreement|Promissory Note
  parties: lender
  facts: accountNumber?
  text:
    - "This [Agreement|Contract] [(the “Agreement”) |]is [made|entered into|dated] [on|as of] {signed}[,|] [by and between|between] {lender}[, a corporation|, a limited company|] [with its offices at|of|whose address is] {lender.address} [(the “Lender”)|(“Lender”)], and {borrower}[, of {borrower.address}|] [(the “Borrower”)|(“Borrower”)]."
    - "[The Loan. |]The Lender [agrees to lend|has advanced to] the Borrower [the principal sum of|a loan of] {principal}, which bears interest at [the rate of |]{interestRate} [per annum|a year]."
    - "[Term. |]This Agreement [takes effect|commences|is effective] on {effective} [(the “Effective Date”) |]and [expires on|continues until|ends on] {expiry}[, unless it is terminated earlier|]."
    - "[Notices. |]Each Party shall give any Notice in writing, and it takes effect [3|5|10] Business Days after it is sent. Neither Party may assign its rights under Section [4|7|9.2] without the consent of the other, and no Affiliate of a Party has any right under this Agreement."
    - "[Governing Law. |Applicable Law. |][This Agreement is governed by the laws of {law}[, without regard to its rules on conflicts of law|].|The laws of {law} [apply to|govern] this Agreement and any dispute about it.]"
annual_report:
  titles: Annual Report|Report of the Directors|Trustees’ Report
  parties: authority
  facts: date year?
  closing: approver?
  text:
    - "[The Directors|The Trustees] present their report, which [was prepared by|was written by] {author} under the rules that apply to bodies of this size."
    - "[Total income|Income for the year] [was|rose to|came to] {income}, [against|compared with] [12,400|$1.2 million] the year before. [At the end of the year we had|We employ] {staff} [employees|people] at [2|4] sites."
    - "[Our premises are at|The registered office is at] {site}, where the Annual General Meeting will be held."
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
