// An optimiser's moments belong to one model. This tells that model from another with the same tree, and keeps neither alive.
import { fail } from "@structured-arrays/core/protocol";
import type { Update } from "./leaves";

/** What the last step at one path gave: a number, or else objects with the offset of their elements. */
type Owner = number | WeakMap<object, number>;

/** Two views of the same elements are one parameter. */
function identityOf(x: unknown): [holder: object, offset: number] {
  return ArrayBuffer.isView(x) ? [x.buffer, x.byteOffset] : [x as object, 0];
}

function isOwner(owner: Owner, x: unknown): boolean {
  if (typeof owner === "number" || typeof x === "number") return Object.is(owner, x);
  const [holder, offset] = identityOf(x);
  return owner.get(holder) === offset;
}

export class Owners {
  private readonly owners = new Map<string, Owner>();

  constructor(private readonly verb: string) {}

  /**
   * Refuses a leaf that is not the one which last moved at its path. A leaf that steps replace, such as a number, may
   * be another if an array beside it shows that the model is the same.
   */
  check(updates: readonly Update[]): void {
    let isSameModel = false;
    const strangers = updates.filter(({ path, leaf, memory }) => {
      const owner = this.owners.get(path);
      const isKnown = owner !== undefined && (isOwner(owner, leaf) || isOwner(owner, memory));
      isSameModel ||= isKnown && typeof leaf !== "number";
      return owner !== undefined && !isKnown;
    });
    const stranger = strangers.find(({ isCopy }) => !(isCopy && isSameModel));
    if (!stranger) return;
    const { verb } = this;
    const remedy = `give each model its own optimiser, or carry the moments over with ${verb}({ state: optimiser.state() })`;
    fail(
      "autodiff",
      verb,
      `params${stranger.path} is not the leaf that this optimiser last moved; ${remedy}`,
    );
  }

  /** Notes what an update wrote to and gave, and returns a function that takes that back. */
  record({ path, memory }: Update, result: unknown): () => void {
    const before = this.owners.get(path);
    if (typeof result === "number") this.owners.set(path, result);
    else if (!before || !isOwner(before, memory))
      this.owners.set(path, new WeakMap([memory, result].map(identityOf)));
    return () => (before === undefined ? this.owners.delete(path) : this.owners.set(path, before));
  }
}
