import { entry } from "./concept";

/** Whom documents name, and what they say of them. Model-written. */
export const PARTIES = {
  vendor: entry(
    `vendor supplier seller merchant issuer provider biller store shop restaurant business retailer
    sold_by bill_from remit_to remit`,
    `lieferant verkäufer aussteller rechnungssteller händler fournisseur vendeur émetteur magasin
    proveedor emisor vendedor tienda fornitore cedente fornecedor emitente prestador leverancier
    sprzedawca säljare satıcı поставщик продавец 销售方 供应商 卖方 発行者 공급자 المورد البائع ספק`,
    { hints: "organization", sort: "issuer", near: "from company" },
  ),
  company: entry(
    `company organization organisation firm entity institution facility laboratory lab hotel hospital
    clinic authority`,
    "firma unternehmen société entreprise empresa compañía azienda ditta bedrijf 公司 会社 회사 شركة חברה",
    { hints: "organization", sort: "issuer" },
  ),
  bank: entry("bank", "banque banco banca банк 银行 銀行 은행 البنك בנק", { hints: "organization", sort: "issuer" }),
  employer: entry("employer", "arbeitgeber employeur empleador datore empregador werkgever מעסיק", {
    hints: "organization",
    sort: "issuer",
    near: "company",
  }),
  insurer: entry(
    "insurer underwriter underwritten insurance_company",
    "versicherer assureur aseguradora assicuratore seguradora verzekeraar",
    { hints: "organization", sort: "issuer" },
  ),
  carrier: entry(
    "carrier airline courier forwarder ship_via",
    "frachtführer spediteur transporteur transportista vettore transportadora vervoerder 承运人",
    { hints: "organization", sort: "issuer" },
  ),
  sender: entry(
    "sender shipper consignor exporter ship_from",
    "absender versender expéditeur remitente exportador mittente remetente afzender nadawca 发货人",
    { hints: "party", sort: "issuer", near: "from" },
  ),
  customer: entry(
    `customer cust client buyer purchaser billing bill_to billed_to sold_to invoice_to invoiced_to
    prepared_for holder account_holder subscriber member`,
    `kunde kunden kd käufer besteller auftraggeber rechnungsadresse rechnungsempfänger inhaber
    kontoinhaber acheteur facturé_à facture_à facturation titulaire cliente comprador receptor
    facturar_a titular acquirente intestatario spettle tomador klant debiteur koper factuuradres nabywca
    kund alıcı müşteri pelanggan покупатель клиент 客户 购买方 买方 御中 お客様 고객 العميل לקוח לכבוד`,
    { hints: "party", sort: "party", near: "to recipient" },
  ),
  recipient: entry(
    "recipient addressee receiver consignee importer",
    "empfänger destinataire destinatario consignatario destinatário ontvanger odbiorca получатель 收货人 宛先",
    { hints: "party", sort: "party", near: "to customer shipTo" },
  ),
  shipTo: entry(
    "ship_to shipped_to deliver_to delivered_to shipping_address delivery_address",
    `lieferadresse lieferanschrift adresse_de_livraison livré_à dirección_de_entrega enviar_a
    luogo_di_consegna local_de_entrega afleveradres 收货地址 納品先`,
    { hints: "party", sort: "party", near: "shipping recipient" },
  ),
  notify: entry("notify notify_party", "", { hints: "organization", sort: "party" }),
  agent: entry("agent agency broker producer", "agentur vermittler makler agence courtier agente agencia agenzia", {
    hints: "party",
    sort: "party",
  }),
  payer: entry("payer payor remitter", "zahler payeur ordenante pagador плательщик", {
    hints: "party",
    sort: "party",
    near: "from",
  }),
  payee: entry("payee beneficiary pay_to", "zahlungsempfänger begünstigter bénéficiaire beneficiario", {
    hints: "party",
    sort: "party",
  }),
  employee: entry(
    "employee emp staff worker payroll",
    `arbeitnehmer mitarbeiter personal pers salarié matricule empleado trabajador dipendente funcionário
    werknemer personeel 员工 社員 עובד`,
    { hints: "person", sort: "party" },
  ),
  patient: entry("patient mrn", "paciente paziente patiënt pacjent пациент 患者 المريض", {
    hints: "person",
    sort: "party",
  }),
  insured: entry(
    "insured policyholder",
    `versicherungsnehmer versicherte assuré souscripteur asegurado assicurato segurado verzekeringnemer
    被保险人 מבוטח`,
    { hints: "party", sort: "party" },
  ),
  guest: entry(
    "guest passenger traveller traveler pax covers",
    `gast gäste fluggast reisender personen passager couverts pasajero huésped comensales passeggero
    ospite coperti passageiro hóspede passagier 旅客`,
    { hints: "person", sort: "party" },
  ),
  applicant: entry(
    "applicant person personal taxpayer student candidate claimant",
    "antragsteller demandeur solicitante richiedente requerente aanvrager 申请人 申請者",
    { hints: "person", sort: "party" },
  ),
  landlord: entry(
    "landlord lessor owner",
    "vermieter eigentümer bailleur propriétaire arrendador propietario locatore locador verhuurder",
    { hints: "party", sort: "party" },
  ),
  tenant: entry(
    "tenant lessee resident renter",
    "mieter locataire arrendatario inquilino conduttore locatário huurder",
    { hints: "party", sort: "party" },
  ),

  contact: entry(
    "contact attn attention",
    "ansprechpartner kontakt contacto referente contato contactpersoon 联系人 担当",
    { hints: "person" },
  ),
  salesperson: entry(
    "salesperson salesman rep representative sales_rep account_manager",
    "bearbeiter commercial verkoper",
    { hints: "person" },
  ),
  cashier: entry(
    "cashier server served waiter clerk operator host",
    `kassierer bedienung bediente caissier serveur cajero atendió camarero operatore operador medewerker
    kasir 收银员`,
    { hints: "person" },
  ),
  doctor: entry("doctor physician practitioner prescriber", "arzt médecin médico medico arts lekarz врач 医生 医師", {
    hints: "person",
  }),
  author: entry("author prepared_by written_by preparer", "verfasser auteur autor autore 作者 著者", {
    hints: "person",
  }),
  signature: entry(
    "signature signed signatory signer",
    "unterschrift signé firmado assinatura handtekening podpis 签名 署名",
    { hints: "person", near: "approval" },
  ),

  name: entry(
    "name",
    `nom nombre nome naam nazwa namn nama razón_social raison_sociale ragione_sociale razão_social
    наименование имя 名称 姓名 氏名 名前 성명 상호 الاسم اسم שם`,
    { sort: "generic" },
  ),
  firstName: entry("first_name firstname given_name forename", "vorname prénom voornaam imię", { holds: "firstName" }),
  lastName: entry(
    "last_name lastname family_name surname",
    "nachname familienname apellido cognome sobrenome achternaam nazwisko фамилия",
    { holds: "lastName" },
  ),
  address: entry(
    "address addr shipping_address delivery_address",
    `adresse anschrift dirección domicilio indirizzo endereço morada adres adress alamat адрес 地址 住所 所在地
    주소 العنوان عنوان כתובת`,
    { holds: "address", sort: "generic" },
  ),
  street: entry("street street_address address_line line1 line_1", "straße strasse rue calle rua straat ulica", {
    holds: "street",
    near: "address",
  }),
  city: entry(
    "city town locality municipality",
    "ort stadt ville ciudad localidad città comune cidade plaats miasto город 城市 المدينة עיר",
    { holds: "city" },
  ),
  region: entry("state province region county prefecture", "bundesland kanton provincia estado uf provincie 省", {
    holds: "region",
  }),
  postcode: entry(
    "zip zipcode postcode postal_code post_code zip_code postal",
    "plz postleitzahl code_postal código_postal cp cap cep kod_pocztowy 邮编 郵便番号 מיקוד",
    { holds: "postcode" },
  ),
  country: entry(
    "country nationality citizenship",
    "land staatsangehörigkeit pays nationalité país nacionalidad paese kraj страна 国家 国籍 الدولة מדינה",
    { holds: "country" },
  ),
  place: entry("place location site premises property port birthplace", "objekt lieu lugar luogo local 地点 場所"),
  origin: entry("origin loading", "ursprung herkunft origine origen origem", { near: "from" }),
  destination: entry("destination discharge", "ziel zielort destino destinazione bestemming 目的地", { near: "to" }),
  phone: entry(
    "phone tel telephone ph mobile mob cell call contact_number contact_no",
    `telefon fon téléphone tél teléfono tfno tlf telefono telefone fone telefoon telp телефон тел 电话 電話
    전화 هاتف טלפון טל`,
    { holds: "phone" },
  ),
  fax: entry("fax facsimile", "telefax télécopie факс 传真 فاكس פקס", { holds: "phone" }),
  email: entry("email e_mail mail email_address e_mail_address", "courriel correo 邮箱 メール 이메일", {
    holds: "email",
  }),
  website: entry("website web url homepage www web_address", "internet webseite 网址", { holds: "url" }),
  sex: entry("sex gender", "geschlecht sexe sexo sesso geslacht płeć 性别 性別", { holds: "text" }),
  job: entry(
    "job job_title occupation position designation role",
    "beruf tätigkeit emploi poste profession puesto qualifica functie 职位",
    { holds: "text" },
  ),
  department: entry("department dept division", "abteilung departamento reparto afdeling 部门 部署", { holds: "text" }),

  description: entry(
    "description desc particulars narrative details",
    `bezeichnung beschreibung buchungstext désignation libellé descripción concepto descrizione descrição
    histórico omschrijving opis açıklama описание 描述 品名 摘要 内容 품명 الوصف البيان תיאור פירוט`,
    { holds: "text", sort: "generic", near: "item name" },
  ),
  item: entry(
    "item product article goods commodity material",
    `artikel produkt posten produit producto artículo prodotto articolo produto itens towar товар 商品 项目
    品目 품목 الصنف פריט מוצר`,
    { hints: "text" },
  ),
  title: entry("title heading headline", "titel titre título titolo 标题", { holds: "title", near: "subject" }),
  subject: entry("subject re regarding", "betreff objet asunto oggetto assunto betreft 件名 主题 الموضوع הנדון", {
    holds: "text",
  }),
  project: entry("project", "projekt projet chantier proyecto progetto projeto", { hints: "text" }),
  notes: entry(
    "note comment remark memo instruction",
    `bemerkung hinweis anmerkung remarque observation observaciones observações opmerking uwagi
    примечание 备注 備考 비고 ملاحظات הערות`,
    { holds: "text" },
  ),
  method: entry(
    "method mode type kind category class",
    "art weise typ forma tipo modalità wijze sposób 方式 方法 طريقة",
    { holds: "text", sort: "generic" },
  ),
  status: entry("status", "statut stato situação 状态", { holds: "text" }),
  vehicle: entry("vehicle model", "fahrzeug véhicule vehículo veicolo veículo voertuig", { hints: "text" }),
  vessel: entry("vessel", "schiff navire buque nave navio 船名", { hints: "text" }),
  greeting: entry(
    "thank thanks welcome please visit copy duplicate original dear sincerely regards",
    `danke dank willkommen bitte kopie merci bienvenue duplicata gracias bienvenido copia grazie
    benvenuti obrigado bedankt welkom`,
  ),
};
