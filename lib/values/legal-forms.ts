/** Each is one legal form of a company, in the ways that it is written, the usual one first. None is also a common word. */
export const LEGAL_FORMS: string[][] = [
  ["inc", "incorporated"],
  ["corp", "corporation"],
  ["co", "company"],
  ["ltd", "limited"],
  ["bhd", "berhad"],
  ...`llc llp lllp lp pllc plc ulc gmbh mbh ag kg kgaa ohg se sa sas sasu sarl eurl snc srl spa slu ltda lda nv bv vof ab oy oyj
    aps pty pte pvt kk sdn sro kft zrt jsc pjsc`
    .split(/\s+/)
    .map((form) => [form]),
];
