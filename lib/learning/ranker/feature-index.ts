/** At most a third of the slots are taken, and each is two numbers. */
const ROOM_A_FEATURE = 6;

/** Numbers 32-bit features from 0 in the order they come. A Map is several times slower at this. */
export class FeatureIndex {
  readonly features: number[] = [];
  /** Pairs of a feature and its number plus one, so that 0 marks a free slot. */
  private slots = new Int32Array(2048);
  private shift = 22;

  constructor(features: number[] = []) {
    if (features.length > 0) this.makeRoom(features.length);
    for (const feature of features) this.add(feature);
  }

  private slotOf(feature: number): number {
    const { slots } = this;
    let at = (Math.imul(feature, 0x9e3779b1) >>> this.shift) << 1;
    while (slots[at + 1] !== 0 && slots[at] !== feature) at = (at + 2) & (slots.length - 1);
    return at;
  }

  /** -1 for a feature that was never added. */
  find(feature: number): number {
    return this.slots[this.slotOf(feature) + 1] - 1;
  }

  add(feature: number): number {
    const at = this.slotOf(feature);
    if (this.slots[at + 1] !== 0) return this.slots[at + 1] - 1;
    const count = this.features.push(feature);
    this.slots[at] = feature;
    this.slots[at + 1] = count;
    if (count * ROOM_A_FEATURE > this.slots.length) this.makeRoom(count);
    return count - 1;
  }

  private makeRoom(count: number): void {
    const bits = Math.ceil(Math.log2(count * ROOM_A_FEATURE));
    this.slots = new Int32Array(2 ** bits);
    this.shift = 33 - bits;
    for (let i = 0; i < this.features.length; i++) {
      const at = this.slotOf(this.features[i]);
      this.slots[at] = this.features[i];
      this.slots[at + 1] = i + 1;
    }
  }

  /** Forgets every feature and keeps its room. The last goes first, so that each is still found where it was put. */
  clear(): void {
    while (this.features.length > 0) this.slots[this.slotOf(this.features.pop() as number) + 1] = 0;
  }
}
