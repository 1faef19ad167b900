// The description of a tree that a file's metadata holds. docs/file-format.md specifies it.
import { quote } from "./values";

/** Version 2 adds views, lists kept in tensors and the kinds that families describe. A file without them says 1. */
export const FORMAT_VERSIONS = ["1", "2"];
export const VERSION_KEY = "structured-arrays.version";
export const TREE_KEY = "structured-arrays.tree";

/** The deepest nesting of lists, records and arrays, far inside any engine's stack. */
export const MAX_DEPTH = 100;

/** What JSON lacks, by the names that stand for it. */
export const CONSTANTS: Record<string, unknown> = {
  undefined,
  NaN,
  Infinity,
  "-Infinity": -Infinity,
  "-0": -0,
};

/** JSON's scalars and lists stand for themselves. Every object has one key, which says what it is. */
export type TreeNode =
  | null
  | boolean
  | number
  | string
  | TreeNode[]
  | { record: Record<string, TreeNode> }
  | { constant: string }
  /** A typed array, by the name of its tensor. */
  | { tensor: string }
  /** A typed array that shares the memory of some elements of a tensor. */
  | { view: { tensor: string; start: number; length: number } }
  /** A list that is too long for the header, by the name of a tensor with lines of JSON. */
  | { list: string }
  /** A kind, a dtype, a shape and the kind's fields. */
  | { array: Record<string, TreeNode> }
  /** An array that came earlier, counting from 0 in the order in which they end. */
  | { same: number };

/** The keys that lead from the root to a value. */
export type Path = readonly (string | number)[];

/** A path as code would write it: `tree.layers[0]["a.b"]`. */
export function showPath(path: Path): string {
  const steps = path.map((key) => (/^[a-z_$][\w$]{0,60}$/i.test(`${key}`) ? `.${key}` : `[${quote(key)}]`));
  return `tree${steps.join("")}`;
}
