import { fail, isArrayError } from "../protocol/errors";
import type { Family } from "../protocol/family";
import type { HostArray } from "../protocol/kinds";
import { sameShape } from "../protocol/shape";
import { FIELDS, isArrayLike, isKnownKind, type KnownArray, tensorDType, tensorShape } from "./fields";
import { CONSTANTS, MAX_DEPTH, type Path, showPath } from "./format";
import { findFault } from "./invariants";
import { rebuild } from "./revive";
import { holds, type Tensor, valuesOf } from "./tensor";
import { isRecord, quote, type UnknownRecord } from "./values";

/** Builds the tree that a description and its tensors stand for, trusting neither. */
export class TreeDecoder {
  /** Each tensor is handed out once, so the tree takes no more memory than the file accounts for. */
  readonly unused: Map<string, Tensor>;
  private readonly arrays: HostArray[] = [];

  constructor(
    private readonly tensors: ReadonlyMap<string, Tensor>,
    private readonly families: readonly Family[],
    private readonly copy: boolean,
  ) {
    this.unused = new Map(tensors);
  }

  decode(node: unknown, path: Path): unknown {
    if (typeof node !== "object" || node === null) return node;
    if (path.length > MAX_DEPTH) refuse(path.slice(0, 4), `is nested more than ${MAX_DEPTH} deep`);
    if (Array.isArray(node)) return node.map((item, i) => this.decode(item, [...path, i]));
    const [tag, content] = tagged(node);
    if (tag === "record" && isRecord(content)) {
      return Object.fromEntries(
        Object.entries(content).map(([key, item]) => [key, this.decode(item, [...path, key])]),
      );
    }
    if (tag === "constant" && typeof content === "string" && Object.hasOwn(CONSTANTS, content)) {
      return CONSTANTS[content];
    }
    if (tag === "tensor") return valuesOf(this.takeTensor(node, path), this.copy);
    if (tag === "array" && isRecord(content)) return this.decodeArray(content, path);
    const earlier = tag === "same" && typeof content === "number" ? this.arrays[content] : undefined;
    return earlier ?? refuse(path, `is no value that the format knows: ${quote(Object.keys(node))}`);
  }

  private decodeArray(node: UnknownRecord, path: Path): HostArray {
    const { kind, dtype, shape } = node;
    const fields: UnknownRecord = { kind, dtype, shape };
    if (!isArrayLike(fields) || !isKnownKind(kind)) {
      return refuse(
        path,
        `has the kind, dtype and shape ${quote(kind)}, ${quote(dtype)} and ${quote(shape)}`,
      );
    }
    const tensors = new Map<string, Tensor>();
    for (const field of FIELDS[kind]) {
      const fieldPath = [...path, field];
      const fieldDType = tensorDType(fields, field);
      if (fieldDType) {
        const tensor = this.takeTensor(node[field], fieldPath);
        if (!holds(tensor, fieldDType))
          refuse(fieldPath, `is ${fieldDType}, but its tensor is ${tensor.type}`);
        tensors.set(field, tensor);
        fields[field] = valuesOf(tensor, this.copy);
      } else {
        // A record that looks like an array has not been checked as one.
        if (tagged(node[field])[0] === "record") refuse(fieldPath, "is a record");
        fields[field] = this.decode(node[field], fieldPath);
      }
    }
    const x = fields as unknown as KnownArray;
    const fault = findFault(x);
    if (fault) refuse(path, `(${kind}) ${fault}`);
    for (const [field, tensor] of tensors) {
      if (!sameShape(tensor.shape, tensorShape(x, field))) {
        refuse(
          [...path, field],
          `is ${quote(tensorShape(x, field))}, but its tensor is ${quote(tensor.shape)}`,
        );
      }
    }
    if (x.kind === "static") fields.data = Array.from(x.data);
    const array = this.restore(x, path);
    this.arrays.push(array);
    return array;
  }

  private restore(x: KnownArray, path: Path): HostArray {
    try {
      return rebuild(x, this.families) ?? (x as HostArray);
    } catch (error) {
      // A family may have limits of its own.
      if (isArrayError(error)) refuse(path, `is refused by its family (${error.message})`);
      throw error;
    }
  }

  private takeTensor(node: unknown, path: Path): Tensor {
    const [tag, name] = tagged(node);
    if (tag !== "tensor" || typeof name !== "string") return refuse(path, "names no tensor");
    const tensor = this.unused.get(name);
    this.unused.delete(name);
    return (
      tensor ??
      refuse(
        path,
        `needs the tensor ${quote(name)}, which is ${this.tensors.has(name) ? "used twice" : "missing"}`,
      )
    );
  }
}

/** The one key of a node and its content, or nothing if the node has another form. */
function tagged(node: unknown): [tag?: string, content?: unknown] {
  const entries = isRecord(node) ? Object.entries(node) : [];
  return entries.length === 1 ? entries[0] : [];
}

function refuse(path: Path, problem: string): never {
  return fail("format", "load", `the file is inconsistent: ${showPath(path)} ${problem}`);
}
