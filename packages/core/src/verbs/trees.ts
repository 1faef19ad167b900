import { fail, isBranch, isMarker, mapChildren, mapLeaves, type Operand, strict } from "../protocol";

type Branch = Record<string, unknown>;
type Atom = Operand | string | boolean | { readonly kind: "noTangent" | "zeroTangent" };

/** The type of the leaves of a tree. `Depth` counts the levels, since a tree's type may contain itself. */
export type Leaf<T, Depth extends 0[] = []> = Depth["length"] extends 8
  ? never
  : T extends null | undefined
    ? never
    : T extends Atom
      ? T
      : T extends readonly (infer Item)[]
        ? Leaf<Item, [...Depth, 0]>
        : T extends object
          ? Leaf<T[keyof T], [...Depth, 0]>
          : T;

/** The tree `T` with an `R` for each leaf. */
export type MappedTree<T, R> = T extends null | undefined
  ? T
  : T extends Atom
    ? R
    : { [K in keyof T]: MappedTree<T[K], R> };

function checkAlike(node: unknown, twin: unknown, path: string): void {
  if (isMarker(twin) || !(isBranch(node) || isBranch(twin))) return;
  const describe = (x: unknown) =>
    isBranch(x) ? `the entries [${Object.keys(x).sort().join(", ")}]` : "a leaf";
  if (describe(node) !== describe(twin))
    fail(
      "shape",
      "mapTree",
      `tree${path} has ${describe(node)}, and another tree has ${describe(twin)} there`,
    );
}

/**
 * The tree of what `f` gives for each leaf, and for the leaves at the same place in any further trees. A tree is lists
 * and records to any depth. `null` and `undefined` are not leaves, and stay as they are.
 * @example
 * const params = { weight: dense([1, 2]), bias: [dense([3])] };
 * const doubled = mapTree((a, b) => add(a, b), params, params);
 * toArray(doubled.bias[0]); // => [6]
 */
export function mapTree<T, Others extends unknown[], R>(
  f: (leaf: Leaf<T>, ...others: { [I in keyof Others]: Leaf<Others[I]> }) => R,
  tree: T,
  ...trees: Others
): MappedTree<T, R> {
  if (typeof f !== "function") fail("dtype", "mapTree", `expected a function first, got ${typeof f}`);
  const walk = (node: unknown, twins: unknown[], path: string): unknown => {
    if (node === null || node === undefined) return node;
    for (const twin of twins) checkAlike(node, twin, path);
    if (!isBranch(node)) return (f as (...leaves: unknown[]) => R)(node, ...twins);
    const keys = Object.keys(node).values();
    return mapChildren("mapTree", node, undefined, path, (child, _, place) => {
      const key = keys.next().value as string;
      return walk(
        child,
        twins.map((twin) => (isMarker(twin) ? twin : (twin as Branch)[key])),
        place,
      );
    });
  };
  return walk(tree, trees, "") as MappedTree<T, R>;
}

/**
 * The leaves of a tree, in the order in which `mapTree` visits them.
 * @example
 * leaves({ a: [1, 2], b: { c: 3 }, d: null }); // => [1, 2, 3]
 */
export const leaves = /* @__PURE__ */ strict("leaves(tree)", <T>(tree: T): Leaf<T>[] => {
  const found: unknown[] = [];
  mapLeaves("leaves", tree, (leaf) => {
    if (leaf !== null && leaf !== undefined) found.push(leaf);
    return leaf;
  });
  return found as Leaf<T>[];
});
