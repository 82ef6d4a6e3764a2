/** A seeded generator. Each case has its own, so that one can be made again without those before it. */
export class Random {
  constructor(seed, index = 0) {
    this.state = Math.imul(seed + 1, 0x9e3779b1) ^ Math.imul(index + 1, 0x85ebca6b);
  }

  fraction() {
    this.state = (this.state + 0x9e3779b9) | 0;
    let mixed = Math.imul(this.state ^ (this.state >>> 16), 0x7feb352d);
    mixed = Math.imul(mixed ^ (mixed >>> 15), 0x846ca68b);
    return ((mixed ^ (mixed >>> 16)) >>> 0) / 2 ** 32;
  }

  /** From `low` to `high`, both included. */
  between(low, high) { return low + Math.floor(this.fraction() * (high - low + 1)); }
  chance(probability) { return this.fraction() < probability; }
  pick(choices) { return choices[this.between(0, choices.length - 1)]; }
  /** `members` or none, to spread into an object. */
  maybe(probability, members) { return this.chance(probability) ? members : {}; }
  list(length, make) { return Array.from({ length }, (_, index) => make(index)); }

  shuffled(items) {
    return items.map(item => [this.fraction(), item]).sort((a, b) => a[0] - b[0]).map(pair => pair[1]);
  }

  /** `count` different numbers below `limit`. */
  distinct(count, limit) { return this.shuffled(this.list(limit, index => index)).slice(0, count); }
}
