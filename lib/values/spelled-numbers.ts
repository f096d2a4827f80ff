const SMALL = `zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen sixteen
  seventeen eighteen nineteen`.split(/\s+/);
const TENS = "twenty thirty forty fifty sixty seventy eighty ninety".split(" ");

/** The English numbers below a hundred, in lower case and with no hyphen. */
export const SPELLED = new Map([
  ...SMALL.map((word, value) => [word, value] as const),
  ...TENS.flatMap((tens, i) => ["", ...SMALL.slice(1, 10)].map((ones, j) => [tens + ones, 20 + 10 * i + j] as const)),
]);
