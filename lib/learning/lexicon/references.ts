import { entry } from "./concept";

/** Kinds of document, the numbers that they quote, and dates. Model-written. */
export const REFERENCES = {
  identifier: entry(
    "number num no nr nbr # id identifier identification ref reference code",
    `nummer numéro número núm nº numer kod código codice référence réf referencia riferimento rif
    referentie kenmerk folio nomor номер 号 编号 号码 番号 번호 رقم מספר מס`,
    { holds: "code", sort: "generic" },
  ),
  document: entry("document doc form", "beleg dokument documento документ", { sort: "document" }),
  invoice: entry(
    "invoice inv bill tax_invoice credit_note credit_memo debit_note",
    `rechnung facture factura fattura fatura nota_fiscal factuur faktura faktury lasku faktur счет счёт
    发票 發票 請求書 請求 청구서 فاتورة الفاتورة חשבונית`,
    { sort: "document", near: "document receipt" },
  ),
  receipt: entry(
    "receipt rcpt ticket check chk slip",
    `quittung bon kassenbon reçu recibo scontrino ricevuta cupom kassabon paragon kvitto fiş struk чек 收据
    領収書 レシート 영수증 إيصال קבלה`,
    { sort: "document", near: "document invoice transaction" },
  ),
  order: entry(
    "order ord ordered po p_o purchase_order",
    `bestellung bestell auftrag commande bon_de_commande bc pedido orden orden_de_compra ordine encomenda
    bestel zamówienie zamówienia sipariş заказ 订单 注文 発注 주문 طلب הזמנה`,
    { hints: "code", sort: "document" },
  ),
  quote: entry(
    "quote quotation estimate proposal",
    "angebot devis presupuesto cotización preventivo orçamento offerte oferta 报价 見積",
    { sort: "document", near: "document" },
  ),
  statement: entry(
    "statement stmt",
    "auszug kontoauszug abrechnung relevé extracto estratto extrato afschrift wyciąg выписка 对账单 明細書 كشف",
    { sort: "document", near: "document" },
  ),
  contract: entry(
    "contract agreement lease",
    "vertrag contrat contrato contratto umowa avtal sözleşme договор 合同 契約 계약 عقد חוזה",
    { sort: "document" },
  ),
  report: entry("report", "bericht befund rapport informe referto relatório laudo 报告 報告", {
    sort: "document",
    near: "document",
  }),
  certificate: entry(
    "certificate cert",
    "zertifikat bescheinigung zeugnis certificat attestation certificado certificato 证书 証明書 شهادة",
    { sort: "document", near: "document" },
  ),
  transaction: entry(
    "transaction trans txn trn purchase sale",
    "transaktion transacción operación transazione transação transactie 交易 取引",
    { sort: "document", near: "receipt" },
  ),
  waybill: entry(
    "waybill awb bol bill_of_lading consignment delivery_note packing_slip",
    "frachtbrief connaissement 运单 提单",
    { hints: "code", sort: "document", near: "tracking" },
  ),
  tracking: entry("tracking", "sendung suivi seguimiento rastreamento zending", { hints: "code", near: "waybill" }),
  policy: entry("policy", "police versicherungsschein póliza polizza apólice polis 保单 証券 פוליסה", {
    hints: "code",
    sort: "document",
  }),
  booking: entry(
    "booking reservation confirmation pnr",
    "buchung reservierung réservation reserva localizador prenotazione boeking 预订 予約",
    { hints: "code" },
  ),
  account: entry(
    "account acct acc a_c",
    "konto compte cuenta conto conta rekening rachunek hesap 账号 账户 口座 계좌 حساب الحساب חשבון",
    { hints: "code" },
  ),
  taxId: entry(
    "tin ein abn gstin ssn tax_id",
    `ustidnr ust_idnr ust_id uid steuernummer intracommunautaire nif cif rfc ruc cuit rut piva p_iva
    partita_iva codice_fiscale cnpj cpf contribuinte nip npwp инн 税号 纳税人识别号 登録番号 사업자등록번호 الرقم_الضريبي
    עוסק_מורשה חפ`,
    { holds: "taxId", near: "tax" },
  ),
  registration: entry(
    "registration reg registered",
    "hrb handelsregister siret siren rcs registro rea inscrição kvk regon krs огрн",
    { hints: "code" },
  ),
  iban: entry("iban", "", { holds: "iban" }),
  bic: entry("bic swift", "", { holds: "bic" }),
  routing: entry("routing aba bsb ifsc sort_code bank_code", "blz bankleitzahl code_banque", { holds: "code" }),
  approval: entry(
    "approval appr approved auth authorization authorisation authorized",
    `genehmigung genehmigt autorisation approuvé autorización aprobado autorizzazione autorização
    autorisatie`,
  ),
  sku: entry("sku upc ean gtin part", "artnr артикул 品番 型番 货号 料号 מקט", { hints: "code" }),
  serial: entry("serial s_n vin", "serien série serie", { hints: "code" }),
  lot: entry("lot batch", "charge lote lotto partij 批号", { hints: "code" }),
  meter: entry("meter", "zähler compteur contador contatore medidor", { hints: "code" }),
  plate: entry("plate license_plate licence_plate", "kennzeichen immatriculation matrícula targa placa kenteken", {
    hints: "code",
  }),
  container: entry("container cntr", "conteneur contenedor", { hints: "code" }),
  passport: entry("passport identity", "ausweis reisepass passeport pasaporte dni passaporto paspoort 护照", {
    hints: "code",
  }),
  register: entry("register terminal till pos lane counter", "kasse caisse caja cassa caixa kassa", { hints: "code" }),
  table: entry("table tbl", "tisch mesa tavolo tafel", { hints: "code" }),
  room: entry("room", "zimmer chambre habitación camera quarto kamer", { hints: "code" }),
  flight: entry("flight", "flug vol vuelo volo voo vlucht 航班 便名"),
  page: entry("page", "seite página pagina strona 页 ページ עמוד", { hints: "number" }),

  date: entry(
    "date dated dt dob birthday birthdate when",
    `datum tag fecha data tarih tarihi tanggal tarikh päivä дата 日期 日付 年月日 発行日 請求日 일자 날짜 تاريخ التاريخ
    תאריך`,
    { holds: "date", sort: "generic" },
  ),
  time: entry(
    "time hour timestamp",
    "uhrzeit zeit uhr heure hora ora tijd godzina saat время 时间 時間 時刻 시간 الوقت שעה",
    { holds: "time" },
  ),
  year: entry("year yr", "jahr année exercice año ejercicio anno ano jaar rok год 年度 שנה", { holds: "number" }),
  days: entry("day", "tage tagen jours días giorni dias dagen dni", { holds: "number" }),
  issue: entry(
    "issue issued created creation",
    `ausstellung ausgestellt erstellt émission émis emisión expedición emissione emissão wystawienia 开票
    発行 발행 الإصدار הפקה`,
    { hints: "date" },
  ),
  from: entry("from since", "von vom ab du desde dal van od", { sort: "generic", near: "start vendor origin" }),
  to: entry("to", "an au à al a aan do", { sort: "generic", near: "end customer destination" }),
  start: entry(
    "start begin commencement commence effective inception valid_from",
    "beginn gültig_ab début effet inicio efecto inizio decorrenza início ingangs 开始 開始 시작",
    { hints: "date", near: "from previous" },
  ),
  end: entry(
    `end until through thru expiry expiration expire exp valid_until valid_to valid_thru termination
    maturity`,
    `ende bis ablauf gültig_bis fin jusqu jusquau hasta caducidad fine fino até fim validade tot eind
    geldig_tot 结束 有效期 有効期限 終了 종료 الانتهاء תוקף`,
    { hints: "date", near: "to current" },
  ),
  period: entry(
    "period cycle dates",
    "zeitraum période periodo período okres dönem период 期间 期間 기간 الفترة תקופה",
    { near: "date" },
  ),
  birth: entry(
    "birth born dob birthday birthdate birthplace",
    `geburt geb geboren naissance nacimiento nascita nato nascimento geboorte urodzenia рождения 出生 生年月日
    생년월일 الميلاد לידה`,
    { hints: "date" },
  ),
  arrival: entry(
    "arrival arrive check_in checkin eta admission",
    "anreise ankunft arrivée llegada entrada arrivo chegada aankomst 到达 到着",
    { hints: "date" },
  ),
  departure: entry(
    "departure depart check_out checkout etd",
    "abreise abfahrt abflug départ salida partenza saída vertrek 出发 出発",
    { hints: "date" },
  ),
  received: entry("received", "eingang eingegangen recepción recibido ricevuto recebido ontvangen", { hints: "date" }),
  collected: entry("collected collection sampled sample specimen", "entnahme prélevé prélèvement toma prelievo coleta"),
  printed: entry("print printed", "druck imprimé impreso stampato impresso afgedrukt"),
  terms: entry(
    "terms condition",
    "bedingungen konditionen condiciones condizioni condições voorwaarden termijn 条件 شروط תנאי",
    { holds: "text" },
  ),
};
