// Groups terms by an int32 key from −1, with a radix sort of entries that hold `key + 1` above the term's number.

/** Turns counts into the addresses at which each digit's entries start. */
function placeDigits(counts: usize, digits: u32, address: usize): void {
  for (const end = counts + 4 * digits; counts < end; counts += 4) {
    const count = load<u32>(counts);
    store<usize>(counts, address);
    address += 8 * count;
  }
}

/** Sorts the entries by one digit, whose counts are known, and counts the next digit on the way. */
function sortByDigit(from: usize, end: usize, shift: u64, width: u64, places: usize, counts: usize): void {
  const mask = (1 << (<u32>width)) - 1;
  for (; from < end; from += 8) {
    const entry = load<u64>(from);
    const rest = <u32>(entry >> shift);
    const place = places + 4 * (rest & mask);
    const to = load<usize>(place);
    store<u64>(to, entry);
    store<usize>(place, to + 8);
    if (counts) {
      const count = counts + 4 * ((rest >> <u32>width) & mask);
      store<u32>(count, load<u32>(count) + 1);
    }
  }
}

/**
 * Writes the terms in order to `table`, followed by where each group starts and the last ends, and the distinct keys
 * over `keys`. `spare` has room for two lists of entries and two of `2^widest` counts. It gives the number of groups.
 */
export function groupByKey(keys: usize, length: u32, table: usize, spare: usize, widest: u32): u32 {
  let used: u32 = 1;
  for (let i: u32 = 0; i < length; i++) used |= load<u32>(keys + 4 * i) + 1;
  const bits: u32 = 32 - clz(used);
  const passes = (bits + widest - 1) / widest;
  const width = (bits + passes - 1) / passes;
  const digits: u32 = 1 << width;
  let from = spare;
  let to = spare + 8 * length;
  let counts = to + 8 * length;
  let nextCounts = counts + 4 * digits;
  memory.fill(counts, 0, 4 * digits);
  for (let i: u32 = 0; i < length; i++) {
    const key = load<u32>(keys + 4 * i) + 1;
    const count = counts + 4 * (key & (digits - 1));
    store<u32>(count, load<u32>(count) + 1);
    store<u64>(from + 8 * i, ((<u64>key) << 32) | i);
  }
  for (let pass: u32 = 0; pass < passes; pass++) {
    placeDigits(counts, digits, to);
    memory.fill(nextCounts, 0, 4 * digits);
    sortByDigit(
      from,
      from + 8 * length,
      32 + pass * width,
      width,
      counts,
      pass + 1 < passes ? nextCounts : 0,
    );
    const sorted = to;
    to = from;
    from = sorted;
    const counted = nextCounts;
    nextCounts = counts;
    counts = counted;
  }
  const starts = table + 4 * length;
  let groups: u32 = 0;
  // Whether a key is new is hard to predict, so every key is noted, and a repeat is written over.
  for (let i: u32 = 0, last: u32 = 0; i < length; i++) {
    const key = load<u32>(from + 8 * i, 4);
    store<u32>(table + 4 * i, load<u32>(from + 8 * i));
    store<u32>(starts + 4 * groups, i);
    store<u32>(keys + 4 * groups, key - 1);
    groups += <u32>(key !== last);
    last = key;
  }
  store<u32>(starts + 4 * groups, length);
  return groups;
}

/** The most terms in any of the groups whose starts lie at this address. */
export function longestGroup(starts: usize, groups: u32): u32 {
  let longest: u32 = 0;
  for (; groups; groups--, starts += 4) longest = max(longest, load<u32>(starts, 4) - load<u32>(starts));
  return longest;
}
