/** Numbers 32-bit features from 0 in the order they come. A Map is several times slower at this. */
export class FeatureIndex {
  readonly features: number[] = [];
  /** Pairs of a feature and its number plus one, so that 0 marks a free slot. */
  private slots = new Int32Array(2048);
  private shift = 22;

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
    const known = this.find(feature);
    if (known >= 0) return known;
    const count = this.features.push(feature);
    const crowded = count * 8 > this.slots.length;
    if (crowded) {
      this.slots = new Int32Array(this.slots.length * 4);
      this.shift -= 2;
    }
    for (let i = crowded ? 0 : count - 1; i < count; i++) {
      const at = this.slotOf(this.features[i]);
      this.slots[at] = this.features[i];
      this.slots[at + 1] = i + 1;
    }
    return count - 1;
  }
}
