import type { Topic } from "./topic";

const NOT = "(?:not|neither|no|nor|never)\\b";
const AGREEMENT = "(?:agreement|contract|lease|licen[cs]e|hereunder|rights|obligations)";

/** Clauses that an agreement either has or lacks. */
export const CLAUSE_TOPICS: Topic[] = [
  {
    names: "termination convenience, terminate without cause, end without cause, early termination, break clause",
    heading: "convenience|without cause|terminat",
    states:
      "(?:may|can|right to|entitled to)…(?:terminat|cancel)…(?:convenience|without (?:any )?(?:cause|reason)|(?:any|no) reason|at any time)|(?:at any time|any reason|without cause|convenience)…may\\b…(?:terminat|cancel)|may (?:be )?(?:terminate|cancel)\\w*…(?:days|months|weeks)\\S* (?:\\w+ ){0,3}notice|(?:until|be) terminated (?:at any time )?by (?:either|any|the other)…notice|(?:any|no) reason…notice…terminat|jederzeit…kündig",
    unlike:
      "breach|default|fail|insolv|bankrupt|force majeure|in the event|if\\b|(?<!without |with or without )for cause|mutual|renew",
  },
  {
    names:
      "anti assignment, assignment consent, assignment restricted, assignment restriction, consent assign, non assignment",
    heading: "assign|transfer|successors",
    states: `${NOT}…(?:assign(?:ed|able)?|transfer(?:red|able)?)\\b…(?:without…(?:consent|approval|permission)|this ${AGREEMENT})|this ${AGREEMENT}…${NOT}…assign(?:ed|able)?\\b|(?:assign|transfer)…(?:only with|subject to|requires?)…(?:consent|approval)|(?:attempted|purported) assignment`,
    denies: "may (?:freely )?assign…without (?:the )?(?:\\w+ ){0,2}consent|freely assign",
  },
  {
    names: "license grant, licence grant, grant license, grant licence, license, licence",
    heading: "licen[cs]e|grant",
    states:
      "grant(?:s|ed)?\\b…(?:licen[cs]e\\b|right(?:s| and \\w+)? to (?:use|reproduce|display|distribute|market|sell))|hereby licen[cs]es|(?:non-?)?exclusive\\b[^.]{0,60}licen[cs]e to",
    unlike: "nothing|no (?:other )?(?:right|licen[cs]e)|not (?:be )?(?:\\w+ ){0,3}grant|government|permits",
    denies: "no (?:rights? or )?licen[cs]es?\\b…granted|nothing…grant…licen[cs]e",
  },
  {
    names: "auto renewal, automatic renewal, automatically renew, auto renew, renews, evergreen",
    heading: "renew|term\\b",
    states:
      "automatic\\w*…(?:renew|extend)|(?:renew|extend)\\w*…(?:automatic|successive|unless)|verlängert sich|tacite reconduction",
    denies: `${NOT} (?:be )?(?:automatically )?renew(?:ed)? automatically|not automatically|no automatic`,
  },
  {
    names: "non compete, noncompete, non competition, compete",
    heading: "compet|restrictive",
    states: `${NOT}…(?:compete\\b|compet(?:es|ing|itive|itor|ition))|wettbewerbsverbot|non-concurrence`,
    unlike: "nothing|competent",
  },
  {
    names: "non solicitation, nonsolicitation, solicit, solicitation",
    heading: "solicit|no.hire",
    states: `${NOT}…(?:solicit|entice|induce|recruit)`,
    unlike: "nothing|prox",
  },
  {
    names: "non disparagement, disparagement",
    heading: "disparag",
    states: `${NOT}…(?:disparag|derogatory|defam)`,
  },
  {
    names: "exclusivity, exclusive",
    heading: "exclusiv",
    states:
      "(?<!non-|non )(?:exclusive|sole) (?:\\w+ )?(?:right|licen[cs]e|distributor|supplier|provider|agent|basis|sponsor|reseller)|exclusively (?:from|to|through)",
    unlike: "jurisdiction|remed",
    denies: "non-? ?exclusive (?:basis|distributor|supplier|agent|appointment)",
  },
  {
    names: "confidentiality, confidential, non disclosure",
    heading: "confidential|disclosure",
    states: `(?:keep|hold|treat|maintain)…(?:confiden|secret)|${NOT}…disclose|vertraulich`,
  },
  {
    names: "indemnification, indemnity, indemnify",
    heading: "indemn",
    states: "(?:shall|will|agrees? to|hereby)…(?:indemnif|hold…harmless)",
  },
  {
    names: "cap liability, liability cap, limitation liability, liability limited",
    heading: "liabilit",
    states: `liab…(?:exceed|limited to)|(?:${NOT})…liable…(?:consequential|indirect|incidental)`,
  },
  {
    names: "liquidated damages, penalty, termination fee",
    heading: "liquidated|penalt",
    states: "liquidated damages|(?:termination|cancellation) (?:fee|charge)|vertragsstrafe",
  },
  {
    names: "audit rights, audit, inspection",
    heading: "audit|inspect|records",
    states:
      "(?:may|right|permit|allow|entitled|available|open)…(?:audit|inspect|examin)…(?:books|records|accounts|facilit)|(?:books|records)…(?:audit|inspect|examin)",
  },
  {
    names: "insurance",
    heading: "insurance",
    states: "(?:maintain|carry|obtain|procure|keep)…insurance",
  },
  {
    names: "arbitration",
    heading: "arbitrat|dispute",
    states: "(?:settled|resolved|submitted|referred|determined|binding|final)…arbitrat|schiedsgericht",
  },
  {
    names: "jury waiver, waiver jury, jury trial",
    heading: "jury",
    states: "waive…jury",
  },
  {
    names: "force majeure",
    heading: "force majeure|höhere gewalt",
    states: "force majeure|acts? of god|beyond…(?:reasonable )?control|höhere\\w* gewalt",
  },
  {
    names: "change control",
    heading: "change (?:of|in) control",
    states: "change (?:of|in) (?:control|ownership)|(?:merge|substantially all)…(?:consent|terminat|notice)",
    unlike: "without…consent…(?:merge|substantially all)",
  },
  {
    names: "first refusal, first offer, rofr",
    heading: "first (?:refusal|offer)",
    states: "first (?:right|refusal|offer|negotiation|option)|vorkaufsrecht",
  },
  {
    names: "most favored, most favoured, mfn",
    heading: "favou?red",
    states: "most.favou?red|(?:no less|more|as) favou?rable…(?:other|third|any) (?:customer|part|client|licensee)",
  },
  {
    names: "minimum commitment, minimum purchase, minimum order",
    heading: "minimum",
    states:
      "(?:purchase|order|buy|sell)…(?:a minimum|at least|not? less than)|minimum (?:\\w+ )?(?:purchase|order|quantit|volume|commitment|royalt)",
    unlike: "notice|insurance|days",
    denies: "no minimum",
  },
  {
    names: "revenue sharing, profit sharing, royalty, royalties",
    heading: "royalt|revenue shar|profit shar",
    states: "(?:%|percent)…of…(?:revenue|profit|sales|receipts)|(?:pay|share)…(?:royalt|revenues|profits)",
    unlike: "royalty.free",
  },
  {
    names: "ip ownership, ip assignment, invention assignment, intellectual property assignment, work hire",
    heading: "ownership|inventions|intellectual property|work product",
    states:
      "(?:hereby|shall|agrees? to) (?:\\w+ )?assigns?\\b…(?:right, title|inventions|intellectual)|works?.(?:made.)?for.hire",
  },
  {
    names: "third party beneficiary, third party beneficiaries",
    heading: "beneficiar",
    states: "(?:is|are|be) (?:an? )?(?:\\w+ ){0,2}third.party beneficiar",
    unlike: `${NOT}|nothing`,
    denies: `(?:${NOT}|nothing)…third.party beneficiar`,
  },
  {
    names: "return information, return materials, return destroy",
    heading: "return",
    states: "(?:return|destroy|deliver)…(?:confidential|materials|documents|copies)",
  },
  {
    names: "injunctive relief, equitable relief, injunction",
    heading: "remed|injunct|equitable",
    states: "injuncti|specific performance|equitable relief",
  },
  {
    names: "severability",
    heading: "severab|salvatorisch",
    states: "(?:invalid|unenforceable|illegal)…(?:remain|other provisions|not affect)",
  },
  {
    names: "going concern",
    heading: "going concern",
    states: "(?:substantial|significant) doubt…going concern|material uncertaint…going concern",
    unlike: NOT,
    denies: `${NOT}…(?:uncertaint|doubt)…going concern`,
  },
];
