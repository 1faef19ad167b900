import type { Pool, Slot } from "./pool";

/** The part of a lease that outlives it, so that the garbage collector can return a forgotten buffer. */
interface Claim {
  slot: Slot | undefined;
}

/** The use of one pooled buffer by an array and its views. */
export class Lease {
  readonly claim: Claim;
  /** Index tables that were derived from this array, and end with it. */
  dependants: Lease[] | undefined;
  /** How many live values of a compiled call lie in it. */
  users = 0;

  constructor(
    slot: Slot,
    /** Leases are numbered in order. */
    readonly number: number,
  ) {
    this.claim = { slot };
  }

  /** `undefined` once freed. */
  get slot(): Slot | undefined {
    return this.claim.slot;
  }
}

/** Who owns each buffer: the innermost open scope, another array, or the caller. */
export class Memory {
  /** How many scopes are open. Every verb runs in one of its own, which frees its temporaries. */
  depth = 0;
  /** How many leases there have been. */
  leased = 0;
  private readonly scoped: Lease[] = [];
  /** Where the innermost scope's leases begin. */
  private start = 0;
  private readonly forgotten = new FinalizationRegistry<Claim>((claim) => this.giveBack(claim));

  constructor(private readonly pool: Pool) {}

  lease(slot: Slot): Lease {
    const lease = new Lease(slot, this.leased++);
    this.scoped.push(lease);
    return lease;
  }

  /** Runs `f` and frees what it leased, but for the leases in `keep` by then, which pass to the enclosing scope. */
  scope<T>(f: (keep: Set<Lease | undefined>) => T): T {
    const outer = this.start;
    const keep = new Set<Lease | undefined>();
    this.start = this.scoped.length;
    this.depth++;
    try {
      return f(keep);
    } finally {
      const made = this.scoped.splice(this.start);
      this.start = outer;
      this.depth--;
      for (let i = made.length - 1; i >= 0; i--) if (!keep.has(made[i])) this.free(made[i]);
      for (const lease of made) {
        if (!lease.slot) continue;
        if (this.depth > 0) this.scoped.push(lease);
        else this.handOver(lease);
      }
    }
  }

  /** Runs `make` and takes its leases out of every scope: they end with `owner`, or without one, never. */
  detach<T>(make: () => T, owner?: Lease): T {
    const mark = this.scoped.length;
    const value = make();
    for (const lease of this.scoped.splice(mark)) {
      this.handOver(lease);
      if (!owner) continue;
      owner.dependants ??= [];
      owner.dependants.push(lease);
    }
    return value;
  }

  free(lease: Lease): void {
    for (const dependant of lease.dependants ?? []) this.free(dependant);
    lease.dependants = undefined;
    this.giveBack(lease.claim);
  }

  private handOver(lease: Lease): void {
    this.forgotten.register(lease, lease.claim);
  }

  private giveBack(claim: Claim): void {
    if (claim.slot) this.pool.give(claim.slot);
    claim.slot = undefined;
  }
}
