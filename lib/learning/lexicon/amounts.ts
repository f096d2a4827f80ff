import { entry } from "./concept";

/** Amounts of money, and other numbers. Model-written. */
export const AMOUNTS = {
  total: entry(
    "total tot ttl sum subtotal sub_total grand_total",
    `gesamt summe zwischensumme endbetrag totale totaal totalt subtotaal subtotale sous_total razem suma
    toplam jumlah celkem yhteensä итого всего 合计 合計 总计 總計 总额 小计 小計 합계 총액 المجموع الإجمالي إجمالي סהכ`,
    { hints: "money", sort: "generic", near: "amount" },
  ),
  amount: entry(
    "amount amt value extension ext",
    `betrag wert montant valeur importe monto valor importo valore bedrag kwota wartość belopp tutar
    сумма 金额 金額 금액 المبلغ مبلغ סכום`,
    { hints: "money", sort: "generic", near: "total" },
  ),
  net: entry(
    `net nett subtotal sub sub_total untaxed taxable pretax pre_tax before_tax before_vat excl excluding
    exclusive excl_tax excl_vat excl_gst excluding_tax excluding_vat excluding_gst without_tax
    without_vat ex_vat ex_gst ex_tax merchandise take_home`,
    `netto zwischensumme ohne_mwst ht hors_taxe sous_total neto base_imponible sin_iva imponibile
    subtotale líquido sem_iva subtotaal excl_btw ara_toplam без_ндс 小计 小計 税抜 不含税 공급가액 قبل_الضريبة
    לפני_מעמ`,
    { hints: "money" },
  ),
  gross: entry(
    `gross grand grand_total final_total incl including inclusive incl_tax incl_vat incl_gst inc_vat
    inc_gst including_tax including_vat including_gst inclusive_of_tax inclusive_of_gst inclusive_of_vat
    with_tax with_vat after_tax`,
    `brutto endbetrag inkl inkl_mwst ttc brut bruto con_iva lordo com_iva incl_btw genel_toplam с_ндс 税込
    含税 价税合计 شامل_الضريبة כולל_מעמ`,
    { hints: "money", near: "total" },
  ),
  tax: entry(
    "tax vat gst hst pst qst sst cgst sgst igst sales_tax duty",
    `mwst ust steuer umsatzsteuer mehrwertsteuer tva taxe tps tvq iva impuesto igv imposta imposto icms
    btw moms mva alv podatek ptu kdv dph ppn pajak ндс налог 税 消費税 税额 税額 부가세 세액 ضريبة الضريبة מעמ`,
    { hints: "money" },
  ),
  due: entry(
    "due payable owed owing outstanding deadline to_pay pay_by please_pay",
    `fällig fälligkeit zahlbar zahlungsziel zu_zahlen offener échéance avant_le antes_del entro_il à_payer net_à_payer à_régler
    limite dû vencimiento a_pagar pendiente scadenza da_pagare a_pagare vencimento verval te_betalen
    openstaand do_zapłaty termin förfallo att_betala vade ödenecek jatuh_tempo к_оплате 应付 到期 支払期限 請求金額
    납부기한 الاستحقاق المستحق לתשלום`,
    { hints: "date" },
  ),
  payment: entry(
    "payment pay paid pay_by tender tendered prepaid",
    `zahlung bezahlt anzahlung paiement règlement payé réglé acompte pago pagado anticipo pagamento
    pagato acconto betaling betaal betaald płatność płatności betalning ödeme bayar оплата оплаты 付款 支付
    支払 결제 الدفع תשלום`,
    { hints: "money" },
  ),
  cash: entry(
    "cash tendered",
    `bar gegeben espèces efectivo entregado contanti dinheiro contant gotówka kontant nakit tunai
    наличные 现金 現金 お預り 현금 نقدا מזומן`,
    { hints: "money" },
  ),
  change: entry(
    "change change_due",
    `rückgeld zurück rendu monnaie cambio vuelto resto troco wisselgeld reszta kembali сдача 找零 お釣 거스름돈
    עודף`,
    { hints: "money" },
  ),
  card: entry(
    "card credit_card debit_card visa mastercard amex eftpos",
    "karte carte cb tarjeta carta cartão kaart karta kart карта 卡 カード 카드 بطاقة כרטיס",
    { hints: "code" },
  ),
  discount: entry(
    "discount disc saving saved rebate promo coupon",
    `rabatt nachlass skonto remise réduction escompte descuento dto sconto desconto korting rabat indirim
    diskon скидка 折扣 値引 割引 할인 خصم הנחה`,
    { hints: "money" },
  ),
  shipping: entry(
    `shipping ship shipped shipment freight postage carriage delivery deliver delivered despatch dispatch
    s_h`,
    `versand liefer lieferung fracht livraison livré frais_de_port expédition envío entrega portes
    spedizione consegna frete verzend lever dostawa dostawy leverans teslimat доставка 运费 配送 送料 納品 배송
    الشحن משלוח`,
    { hints: "money" },
  ),
  service: entry("service svc", "leistung servicio servizio coperto serviço 服务 サービス"),
  tip: entry("tip gratuity", "trinkgeld pourboire propina mancia gorjeta fooi", { holds: "money" }),
  rounding: entry(
    "rounding round rounded adjustment adj",
    "rundung arrondi redondeo arrotondamento arredondamento afronding",
    { hints: "money" },
  ),
  fee: entry(
    "fee charge chg surcharge fare commission",
    "gebühr kosten frais gastos tasa spese taxa opłata avgift 费用 手数料 رسوم",
    { holds: "money", sort: "generic", near: "amount price" },
  ),
  price: entry(
    "price cost each",
    `preis einzelpreis prix pu coût precio costo prezzo preço prijs cena pris fiyat harga цена 单价 単価 价格
    단가 السعر سعر מחיר`,
    { holds: "money", sort: "generic", near: "amount fee rate" },
  ),
  balance: entry("balance bal", "saldo kontostand solde bakiye остаток 余额 残高 잔액 الرصيد יתרה", { holds: "money" }),
  previous: entry(
    "previous prior last old opening beginning starting brought_forward",
    `alter anfangs vorig vortrag ancien précédent initial anterior inicial iniziale precedente poprzednie
    期初 前回 קודמת`,
    { near: "start" },
  ),
  current: entry(
    "current new closing ending final carried_forward",
    "neuer aktuell nouveau actuel nuevo actual finale atual nieuw 期末 今回",
    { near: "end" },
  ),
  debit: entry(
    "debit withdrawal withdrawn money_out paid_out",
    "soll belastung débit cargo debe uscite dare addebito débito 借方 出金 مدين חובה",
    { hints: "money" },
  ),
  credit: entry(
    "credit deposit addition money_in paid_in",
    "haben gutschrift crédit abono haber entrate avere accredito crédito 贷方 入金 دائن זכות",
    { hints: "money" },
  ),
  security: entry("bond security_deposit", "kaution dépôt_de_garantie fianza cauzione caução borg", { hints: "money" }),
  minimum: entry("minimum min", "mindest mínimo minimo"),
  limit: entry("limit credit_limit credit_line maximum max", "plafond límite", { hints: "money" }),
  earnings: entry(
    "earning salary wage income revenue compensation",
    `lohn gehalt einkommen salaire revenu salario sueldo ingresos devengado stipendio reddito competenze
    rendimento loon inkomen 工资 給与 שכר`,
    { holds: "money" },
  ),
  deduction: entry(
    "deduction withheld withholding",
    "abzüge abzug retenue deducciones retención trattenute inhouding 控除",
    { hints: "money" },
  ),
  premium: entry("premium", "beitrag prämie prime cotisation prima premio premie 保费 保険料", { holds: "money" }),
  deductible: entry("deductible excess", "selbstbeteiligung franchise franquicia franchigia franquia eigen_risico", {
    holds: "money",
  }),
  rent: entry("rent rental", "miete loyer renta alquiler canone aluguel huur", { hints: "money" }),
  interest: entry("interest apr", "zins zinsen intérêt interés interessi juros rente 利息", { hints: "money" }),

  rate: entry("rate", "satz taux tipo_de tasso aliquota alíquota tarief stawka oran ставка 率 نسبة שיעור", {
    hints: "percent",
    sort: "generic",
    near: "percent price",
  }),
  percent: entry("percent percentage pct %", "prozent pourcentage porcentaje percentuale", {
    holds: "percent",
    sort: "generic",
    near: "rate",
  }),
  quantity: entry(
    "quantity qty count number_of no_of num_of how_many",
    `menge anzahl quantité qté nombre_de cantidad cant quantità qtà quantidade qtd aantal ilość antal
    miktar adet количество 数量 수량 الكمية כמות`,
    { holds: "number", sort: "generic" },
  ),
  unit: entry("unit uom", "einheit unité unidad unità unidade eenheid jm 单位 単位 الوحدة"),
  weight: entry("weight wt kg lb lbs kilogram", "gewicht poids peso waga vikt вес 重量 الوزن משקל", {
    holds: "number",
  }),
  volume: entry("volume cbm litre liter gallon", "volumen litro 体积", { holds: "number" }),
  package: entry("package pkg piece pcs carton parcel pallet", "packstücke colis bultos colli 件数", {
    hints: "number",
  }),
  usage: entry("usage consumption used kwh", "verbrauch consommation consumo verbruik zużycie 使用量 用量 צריכה", {
    hints: "number",
  }),
  age: entry("age", "âge edad età idade leeftijd 年龄 年齢", { holds: "number" }),
  currency: entry(
    "currency ccy",
    "währung devise moneda divisa valuta moeda waluta валюта 币种 货币 通貨 통화 العملة מטבע",
    { holds: "currency" },
  ),
};
