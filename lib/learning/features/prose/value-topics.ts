import type { Topic } from "./topic";

const DOCUMENT =
  "(?:letter )?(?:agreement|contract|lease|amendment|addendum|deed|note|licen[cs]e|memorandum|policy|letter)";
const ON = "(?: (?:as|of|on|from|at|the|this|for all purposes|effective|and))*";
const FOR = "(?: (?:for|of|be|is|an?|the|initial|minimum|fixed|period|term|up to|until))*";
const SUM = "(?: (?:of|is|be|was|were|shall|will|in|the|an?|amount|sum|at|rate|equal|to|totall?ed|approximately))*:?";
const RENEWS =
  "renew|extend(?:ed|s)? (?:automatically|for)|automatically (?:be )?(?:extend|continu)|verlänger|reconduct|renouvel|prorrog";
const NOTICE = "(?:'s?|s')? (?:(?:of|prior|advance|previous|written|calendar) )*notice";
const RESTRAINTS = "solicit|compet|standstill|hire|acquire|severance|vest|warrant|insurance|audit|records";
const ANOTHER_DOCUMENT = `(?:certain|existing|prior|original|previous|an?|under the|to the) [^,;]{0,70}${DOCUMENT}[^,;]{0,30},? (?:dated|made|effective|entered into)${ON}|amended${ON}`;
const PARTY: Topic["holds"] = ["organization", "person"];

/** Values that documents state in sentences. Where two topics fit a field's name equally, the earlier is taken. */
export const VALUE_TOPICS: Topic[] = [
  {
    names: "party, parties, contracting parties, counterparty, counterparties, vertragsparteien, partes",
    holds: PARTY,
    roles: ["isSignedFor", "signs", "isAddressed"],
    heading: "parties|between",
    states: `(?:this|the present) …(?:between|among|made|entered into)|by and (?:between|among)|between…"…and…"|agrees? (?:as follows|to the following)|zwischen|entre`,
    unlike: "whereas|copy to|attention|attn",
    before: "between:?|among(?:st)?:?|[,;)] and|^and|in favou?r of|zwischen|entre",
    after:
      ',? (?:an? [^,(]{0,50}(?:corporation|company|partnership|trust|bank|individual|resident)|having|with (?:its|a|offices)|whose|located|residing|hereinafter|\\((?:the |herein|collectively|together)[^)"]{0,40}"|\\(")',
    notBefore:
      "behalf of|other than|including|represented by|attn:?|attention:?|c/o|d/?b/?a|doing business as|a\\.?k\\.?a\\.?|(?:subsidiary|affiliate) of|name:|title:|^this|an?|state of",
    notAfter: `,? \\((?:this |the )?"(?:\\w+ )?${DOCUMENT}"`,
  },
  {
    names:
      "title, document name, document title, contract name, agreement name, agreement title, contract title, report title, headline",
    holds: ["title"],
    before: "^this",
    after: ',? \\((?:this |the |herein\\w* )*"',
  },
  {
    names:
      "governing law, applicable law, choice law, jurisdiction, law governs, governed law, anwendbares recht, droit applicable",
    holds: ["region", "country"],
    heading: "governing|applicable law|choice of law|law|jurisdiction|recht|droit",
    states:
      "(?:govern|constru|interpret|enforced|subject to)…laws?\\b|laws?\\b…(?:govern|appl(?:y|ies)\\b|control)|unterliegt…recht|régi…droit|rige…ley",
    unlike: "(?:organi[sz]ed|incorporated|existing|formed|standing)\\b…laws of",
    before:
      "laws? (?:of|in (?:force|effect) in)(?: the)?(?: (?:state|commonwealth|province|republic|canton) of)?|recht (?:der|des)",
    after: " (?:state |substantive |internal )?laws?\\b",
    notBefore: "(?:courts?|located|sitting|venue|district|county,?|held)(?: (?:of|in|the|state|commonwealth))*",
    notAfter: " (?:corporation|company|limited|partnership)",
  },
  {
    names: "venue, forum, court, place arbitration, seat arbitration, gerichtsstand",
    holds: ["region", "country"],
    heading: "venue|forum|jurisdiction|arbitration|disputes?",
    states: "(?:exclusive|submit|consent)…jurisdiction|venue|arbitration…(?:held|take place|seat)|gerichtsstand",
    before:
      "(?:courts?|located|sitting|venue|held|take place|seat)(?: (?:of|in|the|state|shall be))*|gerichtsstand ist",
  },
  {
    names: "effective date, commencement date, start date, date takes effect, beginn",
    heading: "term|effective|commencement|duration",
    states:
      "effective|commenc|(?:takes?|into) (?:effect|force)|shall (?:begin|start)|this …(?:made|entered into|dated)|in kraft|en vigueur",
    before: `(?:effective|commenc\\w+|begin\\w*|start\\w*|effect|force|(?:made|entered into|dated) as of)${ON}|(?:effective|commencement|start) date[^.]{0,60}(?:is|be|means?)|^|ab(?: dem)?|à compter du`,
    after: ',? \\((?:the |herein\\w* )*"(?:\\w+ )?(?:effective|commencement|start)',
    notBefore: `${ANOTHER_DOCUMENT}|(?:until|through|ending|expir\\w+|terminat\\w+)${ON}`,
  },
  {
    names:
      "agreement date, contract date, signing date, signature date, execution date, date signed, lease date, letter date",
    states: "this …(?:made|entered into|dated|executed)|^dated|in witness",
    before: `(?:made|entered into|dated:?|executed|signed)${ON}|^(?:date:)?|geschlossen am|fait à [^,]+,? le`,
    notBefore: `${ANOTHER_DOCUMENT}|(?:until|through|ending|expir\\w+|terminat\\w+|before|later than)${ON}`,
  },
  {
    names: "expiration date, expiry date, end date, termination date, maturity date, term expires",
    heading: "term|duration|expir|maturity",
    states: `(?:term|${DOCUMENT})\\b…(?:expir|terminat|end(?:s|ing)?\\b|until|through|matur)`,
    before: `(?:expir\\w+|terminat\\w+|end(?:s|ing)?|conclud\\w+|until|through|and including|matur\\w+)(?: (?:at )?midnight| automatically)?${ON}|\\d{4},? (?:to|-)|(?:expir\\w+|termination|maturity|end) date[^.]{0,40}(?:is|be|means?)|bis(?: zum)?|jusqu'au`,
    after: ',? \\((?:the )?"(?:\\w+ )?(?:expir|termination|maturity|end)',
    notBefore: `(?:effective|commenc\\w+|begin\\w*|made|entered into|dated|(?:year|quarter|months) end\\w+)${ON}`,
  },
  {
    names: "renewal notice, notice renewal, nonrenewal notice",
    holds: ["duration"],
    heading: "term\\b|renewal|duration",
    states: `(?:${RENEWS}|non-?renew)…(?:noti[cf]|terminat|cancel)|noti[cf]…(?:renew|(?:end|expiration|expiry) of (?:the|any|such)[^.]{0,30}term)`,
    unlike: "breach|default|cure",
    before: "at least|(?:not?|nor) (?:less|later|fewer) than|minimum of|upon|giving|frist von|préavis de",
    after: `${NOTICE}| (?:prior|before|in advance|preceding)`,
    notBefore: "successive|additional|further|(?:terms?|periods?) of",
    notAfter: " (?:renewal )?(?:terms?|periods?|each)\\b",
  },
  {
    names: "renewal term, renewal period, extension term, extension period, renewal",
    holds: ["duration"],
    heading: "term\\b|renewal|extension|duration",
    states: RENEWS,
    before: `(?:successive|additional|further|consecutive|subsequent|another|renewal)(?: renewal)?(?: (?:terms?|periods?))?${FOR}|(?:renew|extend)\\w*(?: automatically| thereafter)*${FOR}|um(?: jeweils)?(?: weitere)?`,
    after: " (?:renewal |extension )?(?:terms?|periods?|each|at a time|increments)\\b",
    notBefore: `at least|than|within|initial (?:term|period)[^,]{0,40}`,
    notAfter: `${NOTICE}| (?:prior|before|in advance)`,
  },
  {
    names: "notice period, termination notice, notice terminate, cancellation notice, kündigungsfrist, préavis",
    holds: ["duration"],
    heading: "terminat|cancel|notice period|kündigung|résiliation",
    states: "(?:terminat|cancel|resign|end this)…notice|notice…(?:terminat|cancel)|kündig|résili",
    unlike: "breach|default|cure|insolv|force majeure",
    before: "at least|less than|upon|giving|with|frist von|préavis de",
    after: NOTICE,
  },
  {
    names: "cure period, remedy period",
    holds: ["duration"],
    states: "(?:breach|default|fail)…(?:cure|remed|correct)|(?:cure|remed)…(?:breach|default)",
    before: "within|period of",
  },
  {
    names: "payment terms, payment period, payment due days, net days, zahlungsziel",
    holds: ["duration"],
    heading: "payment|invoic|fees|price",
    states: "(?:pay|due)…(?:invoice|receipt)|invoices?\\b…(?:pay|paid|due)|zahlbar",
    unlike: "dispute|interest|terminat",
    before: "within|net|later than|innerhalb von",
  },
  {
    names: "warranty period, warranty duration, warranty term, guarantee period",
    holds: ["duration"],
    heading: "warrant|guarantee",
    states: "warrant|free (?:from|of) (?:material )?defects|guarantee",
    before: "period of|for",
  },
  {
    names: "probation period, probationary period, trial period, probezeit",
    holds: ["duration"],
    states: "probation|trial period|probezeit|période d'essai",
  },
  {
    names: "compete period, compete duration, noncompete period, noncompete duration, restricted period",
    holds: ["duration"],
    heading: "compet|restrict",
    states: "not\\b…compet|restricted period",
    before: "period of|for|during the",
  },
  {
    names: "confidentiality period, confidentiality term, confidentiality duration, survival period",
    holds: ["duration"],
    heading: "confidential|surviv|term\\b",
    states: "confiden…(?:surviv|continue|remain|period of|expire)|(?:surviv|period of)…confiden",
    before: "period of|for",
  },
  {
    names: "term, duration, length, laufzeit, durée",
    holds: ["duration"],
    heading: "term\\b|duration|termination|expir|laufzeit|durée",
    states: `term of (?:this|the)|(?:initial|lease|the) term\\b…(?:shall|will|is)|(?:this ${DOCUMENT}|hereunder|herein)…(?:(?:shall|will) (?:\\w+ )?(?:terminate|expire|continue|remain|end\\b|be (?:in|effective|valid)|last)|expires|terminates|ends\\b|continues|remains)|laufzeit|durée`,
    unlike: `${RESTRAINTS}|breach|default`,
    before: `(?:terminat|expir|end|continu|remain|effect|force|last|valid)\\w*(?: (?:on|upon|the|date|that|which|is|automatically|thereafter))*${FOR}|term[^,]{0,50} (?:be|is|of)${FOR}`,
    after:
      " (?:from|after|following|of) the (?:effective |commencement |start )?date(?! of (?:termination|disclosure|such))|(?: thereafter| commencing| beginning|,? unless)",
    notBefore: "within|at least|than|successive|additional|further",
    notAfter: `${NOTICE}| (?:prior|before|preceding)| (?:immediately )?(?:after|following|from) (?:the |such |any |\\S+'s |my |your |his |her )*(?:date of )?(?:terminat|expir|cessation|employment|separation)`,
  },
  {
    names: "rent, rental, miete, loyer",
    heading: "rent|miete|loyer",
    states: "rent(?:al)?\\b|miete|loyer",
    unlike: "late|deposit|holdover",
    before: `rent(?:al)?${SUM}`,
    after: " (?:per|a|each) (?:calendar )?(?:month|year|annum|week)",
  },
  {
    names: "deposit, security deposit, kaution",
    heading: "deposit|kaution",
    states: "deposit|kaution|dépôt de garantie",
    before: `deposit${SUM}`,
    after: " as (?:an? )?(?:security|deposit)",
  },
  {
    names: "salary, wage, remuneration, compensation, gehalt, salaire",
    heading: "salary|compensation|remuneration|pay",
    states: "salary|wage|remuneration|gehalt|salaire",
    unlike: "bonus|severance|reimburs",
    before: `(?:salary|wage|remuneration|paid)${SUM}`,
    after: " (?:gross )?(?:per|a|an) (?:year|annum|month|hour)|,? payable",
  },
  {
    names: "purchase price, contract value, contract price, consideration, kaufpreis",
    heading: "price|consideration|fees|compensation",
    states:
      "purchase price|(?:total|aggregate) (?:price|consideration|fee|sum|value)|contract (?:price|sum|value)|kaufpreis",
    before: `(?:price|consideration|fee|sum|value)${SUM}`,
  },
  {
    names: "principal, loan amount",
    states: "principal|lend|loan",
    before: `(?:principal|loan|lend)${SUM}`,
  },
  {
    names: "interest rate",
    heading: "interest",
    states: "interest",
    unlike: "overdue|default|late",
    after: "\\)? (?:per annum|per year|a year|p\\.a)",
  },
  {
    names: "liability cap, liability limit, cap liability, maximum liability",
    heading: "liabilit",
    states: "liab…(?:exceed|limited to)|(?:maximum|aggregate|total) liability",
    before: `(?:exceed|limited to)${SUM}`,
    denies: "unlimited liability",
  },
  {
    names: "premises, property address, premises address",
    holds: ["address"],
    heading: "premises|property",
    states: "premises|property|dwelling|apartment",
    unlike: "notices?\\b|place of business",
    before: "(?:located|situated|known)(?: at| as)+",
  },
  {
    names: "job title, position, role",
    heading: "position|duties|appointment",
    states: "position|employ|serve as|appoint",
    before: "(?:position|role|title|post) of|(?:serve|employed|you|employee|executive) as(?: (?:its|the|our|an?))?",
  },
  {
    names: "state incorporation, jurisdiction incorporation, incorporated",
    holds: ["region", "country"],
    before: "(?:organi[sz]ed|incorporated|existing|formed|registered)[^,]{0,50} (?:of|in)|, an?",
    after: " (?:corporation|limited|company|partnership)",
  },
  {
    names: "period end, fiscal year end, year end, report date, reporting date, balance sheet date",
    before: "(?:year|period|quarter|months) (?:end(?:ed|ing)|to)(?: on)?|as (?:at|of)",
  },
  {
    names: "revenue, turnover, net sales, umsatz",
    states: "revenues?|turnover|sales|umsatz",
    before: "(?:revenues?|turnover|sales)[^.;]{0,50} (?:to|of|was|were|reached|totall?ed)",
    notBefore: "from|compared (?:to|with)|by",
  },
  {
    names: "employees, headcount, employee count, staff",
    states: "employ|staff|workforce|headcount",
    before: "employ(?:s|ed)(?: approximately| about)?",
    after: " (?:full-time |permanent )?(?:employees|people|staff)",
  },
  {
    names: "author, authors, byline, writer, prepared",
    holds: ["person"],
    before: "^by|(?:written|prepared|reported) by:?|authors?:|^von|^par",
  },
  {
    names: "auditor, examiner",
    holds: PARTY,
    heading: "auditor|examiner",
    before: "(?:audited|examined) by|(?:auditors?|examiner)(?: is| are| was|:|,)?",
  },
  { names: "recipient, addressee", holds: PARTY, roles: ["isAddressed"] },
  { names: "sender", holds: PARTY, roles: ["closesLetter"] },
  {
    names: "signatory, signatories, signer, signed",
    holds: ["person"],
    roles: ["signs", "signsForAnother", "closesLetter"],
  },
  { names: "subject, regarding, betreff, objet", before: "^(?:re|subject|betreff|objet|asunto) ?:" },
];
