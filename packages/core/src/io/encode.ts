import { toStorage, typedArrayName } from "../interop/elements";
import { checkReadable, toStandard } from "../protocol/convert";
import { type ErrorCode, fail } from "../protocol/errors";
import type { Family, Fields } from "../protocol/family";
import type { AnyArray } from "../protocol/kinds";
import type { StaticFields } from "../protocol/layouts";
import { makeOffset } from "../protocol/wrappers";
import { CORE_FAMILIES } from "./core-families";
import { fieldsOf, hasFields, isArrayLike, isKnownKind, tensorDType, tensorShape } from "./fields";
import { CONSTANTS, MAX_DEPTH, type Path, showPath, type TreeNode } from "./format";
import { findFault } from "./invariants";
import { moveLongLists } from "./long-lists";
import { restore } from "./restore";
import { TENSOR_TYPE_OF, type Tensor, tensorTypeNamed } from "./tensor";
import { TensorSet } from "./tensor-set";
import { isRecord } from "./values";

export interface EncodedTree {
  /** The oldest version of the format that can hold it. */
  readonly version: string;
  readonly description: TreeNode;
  readonly tensors: ReadonlyMap<string, Tensor>;
}

/** Splits a tree into its description and its tensors, which view the tree's memory. */
export function encodeTree(verb: string, tree: unknown): EncodedTree {
  const set = new TensorSet();
  const encoder = new TreeEncoder(verb, set);
  const root = encoder.encode(tree, []);
  const hasViews = set.tie();
  const count = set.tensors.size;
  const description = moveLongLists(root, (tensor) => set.add(["structured-arrays.list"], tensor));
  const isVersion2 = encoder.hasFamilyKinds || hasViews || set.tensors.size > count;
  return { version: isVersion2 ? "2" : "1", description, tensors: set.tensors };
}

function isJsonScalar(value: unknown): value is TreeNode {
  if (typeof value === "number") return Number.isFinite(value) && !Object.is(value, -0);
  return value === null || typeof value === "string" || typeof value === "boolean";
}

/** The families that may know an array's fields. One that came through `postMessage` has none of its own. */
function familiesFor(x: AnyArray): readonly Family[] {
  return x.family ? [x.family] : CORE_FAMILIES;
}

class TreeEncoder {
  hasFamilyKinds = false;
  private readonly arrays = new Map<AnyArray, number>();
  private readonly ancestors = new Set<object>();

  constructor(
    private readonly verb: string,
    private readonly tensors: TensorSet,
  ) {}

  encode(value: unknown, path: Path): TreeNode {
    if (isJsonScalar(value)) return value;
    const constant = Object.keys(CONSTANTS).find((name) => Object.is(CONSTANTS[name], value));
    if (constant) return { constant };
    if (typeof value !== "object" || value === null)
      return this.refuse(path, `is a ${typeof value}, which cannot be stored`);
    if (this.ancestors.has(value)) this.refuse(path, "contains itself");
    if (this.ancestors.size >= MAX_DEPTH) this.refuse(path, `is nested more than ${MAX_DEPTH} deep`, "limit");
    this.ancestors.add(value);
    const node = this.encodeObject(value, path);
    this.ancestors.delete(value);
    return node;
  }

  private encodeObject(value: object, path: Path): TreeNode {
    if (Array.isArray(value)) {
      return Array.from(value, (item, i) => (isJsonScalar(item) ? item : this.encode(item, [...path, i])));
    }
    const className = typedArrayName(value);
    if (className) {
      const bytes = value as Uint8Array;
      return this.tensors.addWritable(path, {
        type: tensorTypeNamed(className),
        shape: [bytes.length],
        bytes,
      });
    }
    if (
      isArrayLike(value) &&
      (value.family || value.device || value.tracer || hasFields(value, CORE_FAMILIES))
    ) {
      return this.encodeArray(value, path);
    }
    if ("toJSON" in value && typeof value.toJSON === "function") return this.encode(value.toJSON(), path);
    if (!isRecord(value)) {
      const found = value.constructor?.name || "a class";
      return this.refuse(
        path,
        `is an instance of ${found}; use arrays, lists and records, or give it a toJSON`,
      );
    }
    if (Object.getOwnPropertySymbols({ ...value }).length) this.refuse(path, "has a symbol for a key");
    const entries = Object.entries(value).map(([key, item]) => [key, this.encode(item, [...path, key])]);
    return { record: Object.fromEntries(entries) };
  }

  private encodeArray(array: AnyArray, path: Path): TreeNode {
    const same = this.arrays.get(array);
    if (same !== undefined) return { same };
    const x = storedForm(`${this.verb}: ${showPath(path)}`, array);
    const fields = fieldsOf(x.kind, familiesFor(x)) as Fields;
    const fault = findFault(x, fields);
    if (fault) this.refuse(path, `(${x.kind}) ${fault}`);
    const node: Record<string, TreeNode> = { kind: x.kind, dtype: x.dtype, shape: [...x.shape] };
    const bare = { kind: x.kind, dtype: x.dtype, shape: x.shape };
    for (const [field, type] of Object.entries(fields)) {
      const value = Reflect.get(x, field);
      Reflect.set(bare, field, value);
      const dtype = tensorDType(x, type);
      if (dtype) {
        const name = field === "data" ? path : [...path, field];
        const tensor = { type: TENSOR_TYPE_OF[dtype], shape: tensorShape(x, field), bytes: value };
        node[field] =
          type === "values"
            ? this.tensors.addWritable(name, tensor)
            : { tensor: this.tensors.add(name, tensor) };
      } else node[field] = this.encode(value, [...path, field]);
    }
    if (!isKnownKind(x.kind)) {
      // A family that lists too few fields would otherwise write a file that does not load.
      restore(bare, familiesFor(x), (problem) => this.refuse(path, problem));
      this.hasFamilyKinds = true;
    }
    this.arrays.set(array, this.arrays.size);
    return { array: node };
  }

  private refuse(path: Path, problem: string, code: ErrorCode = "format"): never {
    return fail(code, this.verb, `${showPath(path)} ${problem}`);
  }
}

/** The array as a kind whose fields are known, with its values in typed arrays. */
function storedForm(verb: string, x: AnyArray): AnyArray {
  checkReadable(verb, x);
  const families = familiesFor(x);
  if (!hasFields(x as unknown, families) || (x.origin && !fieldsOf(x.kind, families)?.origin)) {
    const standard = toStandard(verb, x);
    return x.origin ? makeOffset(standard, x.origin) : standard;
  }
  return x.kind === "static"
    ? ({ ...x, data: toStorage(verb, (x as StaticFields).data, x.dtype) } as AnyArray)
    : x;
}
