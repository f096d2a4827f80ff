/** Made-up lines of business letters, written by a model. */
export const LATIN_SAMPLES = {
  English: `Invoice 48213 for the garden centre, delivered on 29/03/2024
Please quote your account number with all enquiries
Ship to: William Miller, 17 Union Street, Illinois 60614
TOTAL AMOUNT DUE $1,234.50 INCLUDING SALES TAX
Payment is required within thirty days of this notice
Quantity Description Unit price Discount Subtotal
Our office is closed during the annual audit in June
Deposit of £250.00 received; balance €1,180.00 to follow`,
  German: `Rechnung für Jürgen Müller, Königstraße 14, 80331 München
Wir danken für Ihren Auftrag und grüßen Sie herzlich
Zahlbar ohne Abzug bis 15. März 2024, fällig sind 1.284,50 €
ÜBERWEISUNG AN DIE BÄCKEREI GRÖBNER IN KÖLN
Größe und Stückzahl gemäß der beigefügten Übersicht
Änderungen und Rückfragen bitte an die Geschäftsführung
Lieferung von Heizöl und Zubehör nach Düsseldorf`,
  French: `Facture adressée à Hélène Lefèvre, 8 allée des Châtaigniers
Règlement dû dès réception, soit 1 284,50 € toutes taxes
Nous avons bien reçu votre dépôt de garantie en août
SOCIÉTÉ FRANÇAISE D'ÉLECTRICITÉ, SIÈGE À ORLÉANS
La main-d'œuvre et les pièces sont détaillées ci-après
Intérêts de retard prévus après la date d'échéance
Livraison à Besançon avant Noël, aux frais du maître`,
  Spanish: `Factura emitida a José Muñoz Ibáñez, calle de Alcalá 42
El próximo día hábil se hará el envío a Logroño
¿Tiene alguna pregunta? Llámenos por teléfono mañana
COMPAÑÍA ESPAÑOLA DE DISTRIBUCIÓN, MÁLAGA
Descripción del artículo, número de línea y garantía
Importe según el período de facturación: 342,18 €
La antigüedad del señor Peña es de veintidós años`,
  Portuguese: `Fatura emitida a João Gonçalves, Praça da Conceição 12
A prestação de serviços será cobrada no próximo mês
Não há devolução após três dias úteis da emissão
ASSOCIAÇÃO DE CRÉDITO AGRÍCOLA DE SÃO PAULO
Condições e observações estão à disposição de você
Preço unitário, descrição e código do depósito`,
  Italian: `Fattura intestata a Niccolò Calabrò, via della Libertà 9
La quantità è indicata più sotto, così come il prezzo
Il pagamento sarà dovuto entro lunedì, perché già scaduto
SOCIETÀ PER AZIONI CON SEDE NELLA CITTÀ DI FORLÌ
La modalità di consegna può variare: totale 96,40 €`,
  Polish: `Faktura dla Michała Wiśniewskiego, ulica Długa 7, Łódź
Płatność przelewem w ciągu dziesięciu dni od sprzedaży
Wartość usług i ilość towarów podano poniżej
SPÓŁKA Z OGRANICZONĄ ODPOWIEDZIALNOŚCIĄ, GDAŃSK
Dziękujemy za zamówienie złożone we Wrocławiu
Należność główna wynosi tysiąc pięćset złotych`,
  Czech: `Faktura pro Jiřího Dvořáka, Náměstí Míru 5, Plzeň
Částka je splatná převodem na účet do čtrnácti dnů
Děkujeme za váš nákup a těšíme se na další
DAŇOVÝ DOKLAD, SPOLEČNOST S RUČENÍM OMEZENÝM
Množství zboží a způsob úhrady jsou uvedeny níže`,
  Turkish: `Fatura Ayşe Yılmaz adına düzenlenmiştir, Kadıköy İstanbul
Ödeme otuz gün içinde banka hesabına yapılmalıdır
Ürün açıklaması ve satış fiyatı aşağıda gösterilmiştir
DOĞAN İNŞAAT VE TİCARET ANONİM ŞİRKETİ
Değerli müşterimiz, siparişiniz için teşekkür ederiz`,
  Nordic: `Faktura til Søren Kjærgaard, Nørregade 12, København
Beløbet på regningen skal være betalt før påske
Räkningen förfaller på måndag, tack för köpet
ÅRSREDOVISNING FÖR GÖTEBORGS BYGGTJÄNST
Laskun eräpäivä on kesäkuun ensimmäinen päivä`,
  "Hungarian, Romanian": `Számla Kővári Győző részére, Petőfi utca 3, Győr
A fizetési határidő után késedelmi díjat számítunk fel
Köszönjük, hogy a műszaki üzletünkben vásárolt
Factură emisă către Ștefan Țurcanu, București
Plata se face în treizeci de zile până la scadență`,
};

export const OTHER_SAMPLES = {
  Cyrillic: `Счёт на оплату № 482 от 15 марта 2024 года
Поставщик: общество Северный ветер, Москва
Наименование товара, количество, цена и сумма
ВСЕГО К ОПЛАТЕ 12 840,50 РУБЛЕЙ`,
  Greek: `Τιμολόγιο πώλησης αριθμός 482 της 15/03/2024
Επωνυμία πελάτη και διεύθυνση παράδοσης
Περιγραφή, ποσότητα και τιμή μονάδας
ΣΥΝΟΛΙΚΟ ΠΟΣΟ ΠΛΗΡΩΜΗΣ 1.284,50`,
  Arabic: `فاتورة ضريبية رقم 482 صادرة في شهر مارس
اسم العميل وعنوان التسليم في مدينة الرياض
وصف البضاعة والكمية وسعر الوحدة
المبلغ الإجمالي المستحق للدفع 1284`,
  Hebrew: `חשבונית מס מספר 482 מחודש מרץ
שם הלקוח וכתובת למשלוח בעיר חיפה
תיאור הפריט, כמות ומחיר ליחידה
סך הכול לתשלום 1284 שקלים`,
};
