import { fail } from "../protocol/errors";
import type { Family } from "../protocol/family";
import type { HostArray } from "../protocol/kinds";
import { sameShape } from "../protocol/shape";
import { fieldsOf, isArrayLike, tensorDType, tensorShape } from "./fields";
import { CONSTANTS, MAX_DEPTH, type Path, showPath } from "./format";
import { findFault } from "./invariants";
import { readLines } from "./long-lists";
import { restore } from "./restore";
import { holds, type Tensor, type TypedArray, valuesOf } from "./tensor";
import { isIntegerList, isRecord, quote, type UnknownRecord } from "./values";

/** Builds the tree that a description and its tensors stand for, trusting neither. */
export class TreeDecoder {
  /** Each tensor is handed out once and otherwise only viewed, so the tree takes no more memory than the file. */
  private readonly taken = new Set<string>();
  private readonly values = new Map<Tensor, TypedArray>();
  /** Equal views are one object, which is how an optimiser knows that parameters are tied. */
  private readonly views = new Map<string, TypedArray>();
  private readonly arrays: HostArray[] = [];

  constructor(
    private readonly verb: string,
    private readonly tensors: ReadonlyMap<string, Tensor>,
    private readonly families: readonly Family[],
    private readonly copy: boolean,
  ) {}

  decodeRoot(description: unknown): unknown {
    const tree = this.decode(description, []);
    for (const [name, tensor] of this.tensors) {
      if (!this.taken.has(name) && !this.values.has(tensor))
        this.refuse([], `does not use the tensor ${quote(name)}`);
    }
    return tree;
  }

  private decode(node: unknown, path: Path): unknown {
    if (typeof node !== "object" || node === null) return node;
    if (path.length > MAX_DEPTH) this.refuse(path.slice(0, 4), `is nested more than ${MAX_DEPTH} deep`);
    if (Array.isArray(node)) {
      return node.map((item, i) => (typeof item === "object" ? this.decode(item, [...path, i]) : item));
    }
    const [tag, content] = tagged(node);
    if (tag === "record" && isRecord(content)) {
      return Object.fromEntries(
        Object.entries(content).map(([key, item]) => [key, this.decode(item, [...path, key])]),
      );
    }
    if (tag === "constant" && typeof content === "string" && Object.hasOwn(CONSTANTS, content)) {
      return CONSTANTS[content];
    }
    if (tag === "tensor") return this.valuesOf(this.take(content, path));
    if (tag === "view") return this.view(content, path)[1];
    if (tag === "list") {
      return this.decode(
        readLines(this.take(content, path)) ?? this.refuse(path, "is not lines of JSON"),
        path,
      );
    }
    if (tag === "array" && isRecord(content)) return this.decodeArray(content, path);
    const earlier = tag === "same" && typeof content === "number" ? this.arrays[content] : undefined;
    return earlier ?? this.refuse(path, `is no value that the format knows: ${quote(Object.keys(node))}`);
  }

  private decodeArray(node: UnknownRecord, path: Path): HostArray {
    const { kind, dtype, shape } = node;
    const x: UnknownRecord = { kind, dtype, shape };
    if (!isArrayLike(x)) {
      this.refuse(path, `has the kind, dtype and shape ${quote(kind)}, ${quote(dtype)} and ${quote(shape)}`);
    }
    const fields =
      fieldsOf(x.kind, this.families) ??
      fail("format", this.verb, `${showPath(path)} has the kind ${quote(kind)}; add its family to families`);
    const wholeTensors = new Map<string, Tensor>();
    for (const [field, type] of Object.entries(fields)) {
      const at = [...path, field];
      const [tag, content] = tagged(node[field]);
      const fieldDType = tensorDType(x, type);
      if (!fieldDType) {
        // A record that looks like an array has not been checked as one.
        if (tag === "record" && type !== "other") this.refuse(at, "is a record");
        x[field] = this.decode(node[field], at);
        continue;
      }
      // A static array copies its data, so views could make a small file stand for a large tree.
      const isView = tag === "view" && type === "values" && kind !== "static";
      const [tensor, view] = isView ? this.view(content, at) : [this.take(tag === "tensor" && content, at)];
      if (!holds(tensor, fieldDType)) this.refuse(at, `is ${fieldDType}, but its tensor is ${tensor.type}`);
      if (!view) wholeTensors.set(field, tensor);
      x[field] = view ?? this.valuesOf(tensor);
    }
    const fault = findFault(x, fields);
    if (fault) this.refuse(path, `(${kind}) ${fault}`);
    for (const [field, tensor] of wholeTensors) {
      const expected = tensorShape(x, field);
      if (!sameShape(tensor.shape, expected)) {
        this.refuse([...path, field], `is ${quote(expected)}, but its tensor is ${quote(tensor.shape)}`);
      }
    }
    if (kind === "static") x.data = Array.from(x.data as Float64Array);
    const array = restore(x, this.families, (problem) => this.refuse(path, problem));
    this.arrays.push(array);
    return array;
  }

  private find(name: unknown, path: Path): Tensor {
    if (typeof name !== "string") this.refuse(path, "names no tensor");
    return this.tensors.get(name) ?? this.refuse(path, `needs the tensor ${quote(name)}, which is missing`);
  }

  private take(name: unknown, path: Path): Tensor {
    const tensor = this.find(name, path);
    if (this.taken.has(name as string))
      this.refuse(path, `needs the tensor ${quote(name)}, which is used twice`);
    this.taken.add(name as string);
    return tensor;
  }

  private valuesOf(tensor: Tensor): TypedArray {
    const values = this.values.get(tensor) ?? valuesOf(tensor, this.copy);
    this.values.set(tensor, values);
    return values;
  }

  private view(content: unknown, path: Path): [Tensor, TypedArray] {
    const { tensor: name, start, length } = Object(content);
    const tensor = this.find(name, path);
    const whole = this.valuesOf(tensor);
    if (!isIntegerList([start, length]) || start < 0 || length < 0 || start + length > whole.length) {
      this.refuse(path, `views ${quote(length)} elements from ${quote(start)}, of ${whole.length}`);
    }
    const key = `${start} ${length} ${name}`;
    const view =
      length === whole.length ? whole : (this.views.get(key) ?? whole.subarray(start, start + length));
    this.views.set(key, view);
    return [tensor, view];
  }

  private refuse(path: Path, problem: string): never {
    return fail("format", this.verb, `the file is inconsistent: ${showPath(path)} ${problem}`);
  }
}

/** The one key of a node and its content, or nothing if the node has another form. */
function tagged(node: unknown): [tag?: string, content?: unknown] {
  const entries = isRecord(node) ? Object.entries(node) : [];
  return entries.length === 1 ? entries[0] : [];
}
