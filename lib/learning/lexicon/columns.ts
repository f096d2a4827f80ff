import { entry } from "./concept";

/** What heads the columns of tables, and seldom captions a single value. Model-written. */
export const COLUMNS = {
  position: entry("line ln seq sequence sl sr", "pos lfd ligne línea riga linha regel lp 序号 序號 項番 שורה"),
  test: entry(
    "test analyte analysis parameter investigation assay examination",
    "untersuchung analyse examen análisis prueba determinación esame exame onderzoek badanie 检验项目 検査項目 الفحص בדיקה",
  ),
  result: entry(
    "result finding observed",
    "ergebnis résultat resultado risultato uitslag wynik результат 结果 結果 النتيجة תוצאה",
  ),
  range: entry(
    "range interval normal reference_range ref_range reference_interval reference_value",
    "referenzbereich normbereich normwert valeurs_de_référence rango valores_de_referencia intervallo referentiewaarde norma 参考值 参考范围 基準値 טווח",
  ),
  flag: entry("flag abnormal indicator", "hinweis indicateur indicador 提示"),
  size: entry(
    "size dimension measurement specification spec",
    "größe abmessung taille tamaño talla medida taglia tamanho maat 规格 規格 尺寸 מידה",
  ),
  colour: entry("colour color", "farbe couleur colore cor kleur kolor 颜色 色 اللون צבע"),
  brand: entry("brand make manufacturer", "marke hersteller marque fabricant marca fabricante merk 品牌 メーカー יצרן"),
  grade: entry("grade score mark rating", "bewertung punkte calificación voto cijfer ocena 成绩 評価 ציון"),
  reading: entry("reading", "zählerstand lectura lettura leitura meterstand odczyt 读数 指示数 קריאה"),
  toDate: entry(
    "ytd year_to_date cumulative",
    "jahreswert kumuliert cumul acumulado progressivo cumulatief 累计 累計 מצטבר",
  ),
  base: entry("base basis", "bemessungsgrundlage assiette grondslag podstawa בסיס"),
  dose: entry("dose dosage strength", "dosis dosierung posologie dosaggio dosagem dosering 剂量 用量 מינון"),
};
