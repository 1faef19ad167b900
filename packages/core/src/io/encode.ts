import { toStorage, typedArrayName } from "../interop/elements";
import { checkReadable, toStandard } from "../protocol/convert";
import { type ErrorCode, fail } from "../protocol/errors";
import type { AnyArray } from "../protocol/kinds";
import type { Shape } from "../protocol/shape";
import { makeOffset } from "../protocol/wrappers";
import { FIELDS, isArrayLike, isKnownArray, type KnownArray, tensorDType, tensorShape } from "./fields";
import { CONSTANTS, MAX_DEPTH, type Path, showPath, type TreeNode } from "./format";
import { findFault } from "./invariants";
import { METADATA_KEY } from "./safetensors";
import { bytesOf, TENSOR_TYPE_OF, type Tensor, type TensorType, tensorTypeNamed } from "./tensor";
import { isRecord } from "./values";

/** Splits a tree into its description and its tensors, which view the tree's memory. */
export class TreeEncoder {
  readonly tensors = new Map<string, Tensor>();
  /** How often each name was wanted, so that a clash costs no search. */
  private readonly wanted = new Map<string, number>();
  private readonly arrays = new Map<AnyArray, number>();
  private readonly ancestors = new Set<object>();

  encode(value: unknown, path: Path): TreeNode {
    if (value === null || typeof value === "string" || typeof value === "boolean") return value;
    if (Number.isFinite(value) && !Object.is(value, -0)) return value as number;
    const constant = Object.keys(CONSTANTS).find((name) => Object.is(CONSTANTS[name], value));
    if (constant) return { constant };
    if (typeof value !== "object")
      return refuse("format", path, `is a ${typeof value}, which cannot be stored`);
    if (this.ancestors.has(value)) refuse("format", path, "contains itself");
    if (this.ancestors.size >= MAX_DEPTH) refuse("limit", path, `is nested more than ${MAX_DEPTH} deep`);
    this.ancestors.add(value);
    const node = this.encodeObject(value, path);
    this.ancestors.delete(value);
    return node;
  }

  private encodeObject(value: object, path: Path): TreeNode {
    if (Array.isArray(value)) return Array.from(value, (item, i) => this.encode(item, [...path, i]));
    const className = typedArrayName(value);
    if (className) {
      const typed = value as Uint8Array;
      return this.addTensor(path, tensorTypeNamed(className), [typed.length], typed);
    }
    if (isArrayLike(value) && (value.family || value.device || value.tracer || isKnownArray(value))) {
      return this.encodeArray(value, path);
    }
    if ("toJSON" in value && typeof value.toJSON === "function") return this.encode(value.toJSON(), path);
    if (!isRecord(value)) {
      const found = value.constructor?.name || "a class";
      return refuse(
        "format",
        path,
        `is an instance of ${found}; use arrays, lists and records, or give it a toJSON`,
      );
    }
    if (Object.getOwnPropertySymbols({ ...value }).length) refuse("format", path, "has a symbol for a key");
    const entries = Object.entries(value).map(([key, item]) => [key, this.encode(item, [...path, key])]);
    return { record: Object.fromEntries(entries) };
  }

  private encodeArray(array: AnyArray, path: Path): TreeNode {
    const same = this.arrays.get(array);
    if (same !== undefined) return { same };
    const x = storedForm(`save: ${showPath(path)}`, array);
    const fault = findFault(x);
    if (fault) refuse("format", path, `(${x.kind}) ${fault}`);
    const node: Record<string, TreeNode> = { kind: x.kind, dtype: x.dtype, shape: [...x.shape] };
    for (const field of FIELDS[x.kind]) {
      const value = Reflect.get(x, field);
      const dtype = tensorDType(x, field);
      node[field] = dtype
        ? this.addTensor(
            field === "data" ? path : [...path, field],
            TENSOR_TYPE_OF[dtype],
            tensorShape(x, field),
            value,
          )
        : this.encode(value, [...path, field]);
    }
    this.arrays.set(array, this.arrays.size);
    return { array: node };
  }

  private addTensor(path: Path, type: TensorType, shape: Shape, values: ArrayBufferView): TreeNode {
    // Half a surrogate pair has no UTF-8 form, so other readers would refuse the header.
    const plain = path.join(".").replace(/\p{Surrogate}/gu, "\ufffd") || "value";
    let name = plain;
    let count = this.wanted.get(plain) ?? 1;
    while (name === METADATA_KEY || this.tensors.has(name)) name = `${plain}#${++count}`;
    this.wanted.set(plain, count);
    this.tensors.set(name, { type, shape, bytes: bytesOf(values) });
    return { tensor: name };
  }
}

/** The array as a kind that files know, with its values in typed arrays. */
function storedForm(verb: string, x: AnyArray): KnownArray {
  checkReadable(verb, x);
  if (!isKnownArray(x)) {
    const standard = toStandard(verb, x);
    return x.origin ? makeOffset(standard, x.origin) : standard;
  }
  if (x.kind !== "static") return x;
  return { ...x, data: toStorage(verb, x.data, x.dtype) } as unknown as KnownArray;
}

function refuse(code: ErrorCode, path: Path, problem: string): never {
  return fail(code, "save", `${showPath(path)} ${problem}`);
}
