// Trees are lists and records. Their leaves are arrays, numbers, and things that cannot vary.
import { fail } from "./errors";
import type { AnyArray, DenseData, Operand } from "./kinds";
import { checkDenseData } from "./plain";
import { isTraced } from "./tracer";

type Branch = Record<string, unknown>;
/** Gets a node, the node at the same place in a second tree, and a name for that place such as `.layers.0`. */
export type Visit = (node: unknown, twin: unknown, path: string) => unknown;

/** A path grows with each level, so only a tree that contains itself gets this far. */
const LONGEST_PATH = 2000;

export function isArray(x: unknown): x is AnyArray {
  return typeof (x as AnyArray | undefined)?.kind === "string" && Array.isArray((x as AnyArray).shape);
}

function isBareData(x: unknown): x is DenseData {
  return Array.isArray((x as DenseData | undefined)?.shape) && ArrayBuffer.isView((x as DenseData).data);
}

/** A leaf as a number or an array; `undefined` for anything else. */
export function asOperand(verb: string, x: unknown): Operand | undefined {
  if (typeof x === "number" || isArray(x)) return x;
  return isBareData(x) ? checkDenseData(verb, x) : undefined;
}

export function canVary(x: Operand | undefined): x is Operand {
  return typeof x === "number" || (x !== undefined && x.dtype !== "bool");
}

/** Whether `x` is the projection package's `noTangent` or `zeroTangent`. */
export function isMarker(x: unknown): x is { readonly kind: "noTangent" | "zeroTangent" } {
  const kind = (x as AnyArray | undefined)?.kind;
  return kind === "noTangent" || kind === "zeroTangent";
}

export function isBranch(x: unknown): x is Branch {
  return typeof x === "object" && x !== null && !isArray(x) && !isMarker(x) && !isBareData(x);
}

/** A branch of what `visit` gives for each child, or the same branch if that changes nothing. */
export function mapChildren(
  verb: string,
  branch: Branch,
  twin: unknown,
  path: string,
  visit: Visit,
): unknown {
  const tag = branch[Symbol.toStringTag as never];
  if (tag) fail("dtype", verb, `tree${path} is a ${tag}; use arrays and numbers in lists and records`);
  if (path.length > LONGEST_PATH) fail("limit", verb, "the tree is too deep, or contains itself");
  const keys = Object.keys(branch);
  const everywhere = twin === undefined || isMarker(twin);
  if (
    !everywhere &&
    !(isBranch(twin) && Object.keys(twin).length === keys.length && keys.every((key) => key in twin))
  ) {
    fail("shape", verb, `the tangent of tree${path} must have the entries ${keys.join(", ")}`);
  }
  let changed = false;
  const children = keys.map((key) => {
    const name = key.includes(".") ? JSON.stringify(key) : key;
    const child = visit(branch[key], everywhere ? twin : (twin as Branch)[key], `${path}.${name}`);
    changed ||= child !== branch[key];
    return child;
  });
  if (!changed) return branch;
  // The keys of a list are its indices, unless it has holes or other fields.
  if (Array.isArray(branch) && keys.length === branch.length && +keys[keys.length - 1] === keys.length - 1)
    return children;
  const copy = Object.fromEntries(keys.map((key, i) => [key, children[i]]));
  return Array.isArray(branch)
    ? Object.assign([], copy)
    : Object.setPrototypeOf(copy, Object.getPrototypeOf(branch));
}

/** The tree of what `visit` gives for each leaf. A marker in `twin` stands for every leaf below it. */
export function mapLeaves(verb: string, tree: unknown, visit: Visit, twin?: unknown): unknown {
  const walk: Visit = (given, other, path) => {
    const node = isTraced(given) && given.items ? given.items() : given;
    return isBranch(node) ? mapChildren(verb, node, other, path, walk) : visit(node, other, path);
  };
  return walk(tree, twin, "");
}
