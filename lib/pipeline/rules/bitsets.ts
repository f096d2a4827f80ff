/** A set of numbers from 0, as the bits of 32-bit words. Those that are used together have one length. */
type Bitset = number[];

export function bitsetOf(members: boolean[]): Bitset {
  const words: Bitset = new Array(Math.ceil(members.length / 32)).fill(0);
  for (let at = 0; at < members.length; at++) if (members[at]) words[at >> 5] |= 1 << at;
  return words;
}

export const shared = (a: Bitset, b: Bitset): Bitset => a.map((word, at) => word & b[at]);
export const without = (a: Bitset, b: Bitset): Bitset => a.map((word, at) => word & ~b[at]);

export function countShared(a: Bitset, b: Bitset): number {
  let count = 0;
  for (let at = 0; at < a.length; at++) for (let word = a[at] & b[at]; word !== 0; word &= word - 1) count++;
  return count;
}

/** The sum of `values` at the members that two sets share. */
export function sumShared(a: Bitset, b: Bitset, values: number[]): number {
  let sum = 0;
  for (let at = 0; at < a.length; at++) {
    for (let word = a[at] & b[at]; word !== 0; word &= word - 1) sum += values[32 * at + 31 - Math.clz32(word & -word)];
  }
  return sum;
}
